package io.kith.simulator.measures;

import io.kith.protocol.time.Nanos;
import java.util.Arrays;

/** When one source published its latest updates. */
final class Publications {
    /** A copy that arrives later than this is left out of the latencies. */
    private static final int REMEMBERED_SECONDS = 10;

    private final long[] sequences;
    private final long[] times;

    Publications(double updatesPerSecond) {
        int slots = 2 * Integer.highestOneBit((int) Math.ceil(REMEMBERED_SECONDS * updatesPerSecond));
        sequences = new long[slots];
        times = new long[slots];
        Arrays.fill(times, Nanos.NEVER);
    }

    void add(long sequence, long now) {
        sequences[slot(sequence)] = sequence;
        times[slot(sequence)] = now;
    }

    /** {@link Nanos#NEVER} for an update that is unknown or forgotten. */
    long timeOf(long sequence) {
        return sequences[slot(sequence)] == sequence ? times[slot(sequence)] : Nanos.NEVER;
    }

    /** Takes back what {@code visit} awaits of the updates since {@code time}, and says how many they were. */
    int withdrawSince(long time, Visit visit) {
        int withdrawn = 0;
        for (int slot = 0; slot < times.length; slot++) {
            if (times[slot] != Nanos.NEVER && times[slot] > time && visit.settle(sequences[slot])) {
                withdrawn++;
            }
        }
        return withdrawn;
    }

    private int slot(long sequence) {
        return (int) (sequence & (times.length - 1));
    }
}
