package io.kith.tracker.core;

import io.kith.protocol.time.Nanos;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** The players who will cross one of a player's edges before its next survey, and when. */
final class Agenda {
    private final List<Player> others = new ArrayList<>();
    private final LongArrayList dueAt = new LongArrayList();

    void clear() {
        others.clear();
        dueAt.clear();
    }

    void add(Player other, long at) {
        others.add(other);
        dueAt.add(at);
    }

    /** Has {@code visit} deal with each who is due and say when it is due again. Returns the earliest time left. */
    long work(ToLongFunction<Player> visit, long now) {
        long earliest = Nanos.NEVER;
        for (int i = 0; i < dueAt.size(); i++) {
            if (dueAt.getLong(i) <= now) {
                dueAt.set(i, visit.applyAsLong(others.get(i)));
            }
            earliest = Math.min(earliest, dueAt.getLong(i));
        }
        return earliest;
    }
}
