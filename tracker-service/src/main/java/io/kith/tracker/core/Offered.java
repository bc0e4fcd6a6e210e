package io.kith.tracker.core;

import com.google.common.primitives.Ints;
import java.util.ArrayDeque;

/** The relays that one player has lately been offered, and so may ask to be introduced to. */
final class Offered {
    private final ArrayDeque<Batch> latestFirst = new ArrayDeque<>(0);

    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    private record Batch(int[] members, long until) {}

    void add(int[] members, long now) {
        while (!latestFirst.isEmpty()
                && (latestFirst.size() == Tuning.OFFER_ANSWERS_REMEMBERED || latestFirst.getLast().until < now)) {
            latestFirst.removeLast();
        }
        latestFirst.addFirst(new Batch(members, now + Tuning.OFFER_MEMORY_NANOS));
    }

    boolean includes(int member, long now) {
        return latestFirst.stream().anyMatch(batch -> now <= batch.until && Ints.contains(batch.members, member));
    }
}
