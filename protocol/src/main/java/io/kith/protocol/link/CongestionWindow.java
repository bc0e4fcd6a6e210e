package io.kith.protocol.link;

import io.kith.protocol.time.Nanos;

/**
 * How many segments of large messages a connection may have in flight. The pacer guards the sender's own uplink; this
 * guards the rest of the path, by growing with each acknowledgement and halving on a loss.
 */
final class CongestionWindow {
    private static final int LEAST = 4;
    private static final int FIRST = 8;
    private static final int MOST = 64;

    private double segments = FIRST;
    private double threshold = MOST;
    private long halvedAt = Nanos.LONG_AGO;

    int segments() {
        return (int) segments;
    }

    void acknowledged() {
        segments = Math.min(MOST, segments + (segments < threshold ? 1 : 1 / segments));
    }

    /** Losses among segments that were in flight together count as one. */
    void lost(long sentAt, long now) {
        if (sentAt > halvedAt) {
            halvedAt = now;
            threshold = Math.max(LEAST, segments / 2);
            segments = threshold;
        }
    }
}
