package io.kith.agent.source;

import io.kith.protocol.Limits;
import io.kith.protocol.time.Nanos;

/** Numbers a stream's updates, and remembers when the latest of them were published. */
final class SendTimes {
    private final long[] times = new long[2 * Limits.UPDATES_PER_SECOND];
    private int next;

    /** Returns the update's sequence number. */
    int record(long now) {
        times[Math.floorMod(next, times.length)] = now;
        return next++;
    }

    long of(int sequence) {
        return next - sequence > times.length ? Nanos.LONG_AGO : times[Math.floorMod(sequence, times.length)];
    }
}
