package io.kith.simulator.measures;

import io.kith.protocol.time.Nanos;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** When one stream published its latest updates, and which of them opened a spurt. */
final class Publications {
    /** A copy that arrives later than this is left out of the latencies. */
    private static final int REMEMBERED_SECONDS = 10;

    private final long[] times;
    private final boolean[] openers;
    private int latest = Stamp.SEQUENCES - 1;
    private long latestAt = Nanos.LONG_AGO;
    private long spurtAt = Nanos.LONG_AGO;

    Publications(double updatesPerSecond) {
        int slots = 2 * Integer.highestOneBit((int) Math.ceil(REMEMBERED_SECONDS * updatesPerSecond));
        times = new long[slots];
        openers = new boolean[slots];
        Arrays.fill(times, Nanos.NEVER);
    }

    /** Returns the update's sequence number. */
    int add(long now, boolean opensSpurt) {
        latest = wrap(latest + 1);
        latestAt = now;
        spurtAt = opensSpurt ? now : spurtAt;
        times[slot(latest)] = now;
        openers[slot(latest)] = opensSpurt;
        return latest;
    }

    /** {@link Nanos#NEVER} for an update that is unknown or forgotten. */
    long timeOf(int sequence) {
        return wrap(latest - sequence) < times.length ? times[slot(sequence)] : Nanos.NEVER;
    }

    boolean opensSpurt(int sequence) {
        return openers[slot(sequence)];
    }

    long latestAt() {
        return latestAt;
    }

    /** When the stream last broke a silence. */
    long spurtAt() {
        return spurtAt;
    }

    void forEachSince(long time, IntConsumer bySequence) {
        for (int sequence = latest;
                timeOf(sequence) != Nanos.NEVER && timeOf(sequence) > time;
                sequence = wrap(sequence - 1)) {
            bySequence.accept(sequence);
        }
    }

    private int slot(int sequence) {
        return sequence & (times.length - 1);
    }

    private static int wrap(int sequence) {
        return sequence & (Stamp.SEQUENCES - 1);
    }
}
