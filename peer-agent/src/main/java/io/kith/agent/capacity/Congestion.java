package io.kith.agent.capacity;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.time.Nanos;

/** Turns the panel's verdicts into spells. One starts at once, and ends after a calm that is longer if they recur. */
final class Congestion {
    private static final long LEAST_CALM_NANOS = seconds(2);
    private static final long MOST_CALM_NANOS = seconds(32);
    private static final long RECURRENCE_NANOS = seconds(20);

    private boolean on;
    private long calmNanos = LEAST_CALM_NANOS;
    private long seenAt;
    private long endedAt = Nanos.LONG_AGO;

    /** Whether a spell has just started or ended. */
    boolean changes(boolean seen, long now) {
        seenAt = seen ? now : seenAt;
        if (seen && !on) {
            calmNanos = now - endedAt < RECURRENCE_NANOS ? Math.min(2 * calmNanos, MOST_CALM_NANOS) : LEAST_CALM_NANOS;
        } else if (on && now - seenAt > calmNanos) {
            endedAt = now;
        } else {
            return false;
        }
        on = !on;
        return true;
    }

    boolean isOn() {
        return on;
    }

    /** Whether this spell came soon after the last. */
    boolean isRecurring() {
        return calmNanos > LEAST_CALM_NANOS;
    }
}
