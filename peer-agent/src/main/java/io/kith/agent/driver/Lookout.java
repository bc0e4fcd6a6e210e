package io.kith.agent.driver;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.protocol.time.Nanos;

/**
 * Has the loop wake by itself just after a steady stream's next update is due. Waking it from the game's thread takes
 * a system call, and the system may then run the loop in the game's place.
 */
final class Lookout {
    private static final long LOOK_NANOS = 500_000;
    private static final int LOOKS = 4;

    /** A slower stream costs its game too little to matter. */
    private static final long LONGEST_INTERVAL_NANOS = millis(250);

    private final Timer timer;
    private volatile long looksAt = Nanos.NEVER;
    private long publishedAt = Nanos.LONG_AGO;
    private long intervalNanos;
    private long lastGapNanos;

    /** The loop's. */
    interface Timer {
        /** Runs the task at that time or soon after, and then takes the updates that wait. */
        void at(long time, Runnable task);
    }

    Lookout(Timer timer) {
        this.timer = timer;
    }

    /** Any thread may ask. Work that was queued before a yes is done by then, with no further call. */
    boolean looksBy(long time) {
        return looksAt <= time;
    }

    /** On the loop, for each update, with the time at which the game published it. */
    void published(long at) {
        long gap = at - publishedAt;
        publishedAt = at;
        if (gap > LONGEST_INTERVAL_NANOS) {
            looksAt = Nanos.NEVER;
            return;
        }
        // A frame that came late is followed by a short gap. Only two gaps alike say that the rate has changed.
        if (areAlike(gap, intervalNanos)) {
            intervalNanos += (gap - intervalNanos) / 8;
        } else if (intervalNanos == 0 || areAlike(gap, lastGapNanos)) {
            intervalNanos = gap;
        }
        lastGapNanos = gap;
        look(at + intervalNanos + LOOK_NANOS, LOOKS);
    }

    private static boolean areAlike(long gap, long other) {
        return Math.abs(gap - other) <= other / 4;
    }

    private void look(long at, int left) {
        looksAt = at;
        timer.at(at, () -> {
            if (looksAt == at && left > 1) {
                look(at + 2 * LOOK_NANOS, left - 1);
            } else if (looksAt == at) {
                looksAt = Nanos.NEVER;
            }
        });
    }
}
