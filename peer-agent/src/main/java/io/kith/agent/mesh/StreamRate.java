package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Frame;

/**
 * What one copy of a stream costs while the stream is active. It follows real changes quickly and ignores jitter,
 * since every change renegotiates the stream's leases.
 */
public final class StreamRate {
    private static final long WINDOW_NANOS = seconds(3);

    /** A gap of more than this many intervals is silence, which does not lower the rate. */
    private static final int SILENT_INTERVALS = 4;

    /** How far ahead of the known rate a stream may run before it is measured again at once. */
    private static final long SURGE_NANOS = millis(400);

    private static final long IDLE_NANOS = seconds(2);
    private static final long EXPECTED_NANOS = seconds(30);

    private static final double RISE = 1.04;
    private static final double FALL = 0.9;

    private int bytesPerSecond;
    private long intervalNanos = millis(100);
    private long publishedAt = Nanos.LONG_AGO;
    private int largestPayload;
    private long windowBytes;
    private long windowNanos;
    private int windowUpdates;
    private int windowLargest;

    public void record(int payloadBytes, long now) {
        int bytes = Frame.Relayed.bytesOnWire(payloadBytes);
        // A receiver records updates as they come, which may be out of order.
        long gap = Math.max(0, now - publishedAt);
        publishedAt = Math.max(now, publishedAt);
        largestPayload = Math.max(largestPayload, payloadBytes);
        if (bytesPerSecond == 0) {
            bytesPerSecond = (int) (bytes * seconds(1) / intervalNanos);
            return;
        }
        windowNanos += Math.min(gap, SILENT_INTERVALS * intervalNanos);
        windowBytes += bytes;
        windowUpdates++;
        windowLargest = Math.max(windowLargest, payloadBytes);
        boolean surging =
                windowNanos >= SURGE_NANOS && windowBytes * seconds(1) > bytesPerSecond * (windowNanos + SURGE_NANOS);
        if (windowNanos >= WINDOW_NANOS || surging) {
            closeWindow();
        }
    }

    /** 0 before the first update. */
    public int bytesPerSecond() {
        return bytesPerSecond;
    }

    public int updatesPerSecond() {
        return (int) Math.round(1e9 / intervalNanos);
    }

    public int largestPayload() {
        return largestPayload;
    }

    /** A stream that is not hands back its leases. */
    public boolean isActive(long now) {
        return now - publishedAt < Math.max(IDLE_NANOS, SILENT_INTERVALS * intervalNanos);
    }

    /** Whether a stream that has fallen silent may well start again, as a voice does. */
    public boolean isExpected(long now) {
        return now - publishedAt < EXPECTED_NANOS;
    }

    private void closeWindow() {
        int measured = (int) Math.max(Frame.Relayed.OVERHEAD_BYTES, windowBytes * seconds(1) / windowNanos);
        if (measured > bytesPerSecond * RISE || measured < bytesPerSecond * FALL) {
            bytesPerSecond = measured;
        }
        intervalNanos = Math.max(millis(1), windowNanos / windowUpdates);
        largestPayload = windowLargest;
        windowBytes = 0;
        windowNanos = 0;
        windowUpdates = 0;
        windowLargest = 0;
    }
}
