package io.kith.agent.capacity;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.time.Nanos;

/** Chooses which rate to try next, and when. It keeps the most that any trial has got through. All are bytes a second. */
final class Search {
    /** 256 kbit/s, until a trial has said otherwise. */
    private static final int FIRST_ESTIMATE = 32_000;

    /** 128 kbit/s: less would not carry one stream of full-size updates. */
    static final int LEAST_ESTIMATE = 16_000;

    /** The rest is left for the household's small traffic, and for error. */
    private static final double USED_SHARE = 0.88;

    private static final double BOLD_STEP = 1.5;
    private static final double GENTLE_STEP = 1.15;
    private static final double LEAST_GAIN = 1.05;

    /** A trial that leaves this much behind has reached the line's rate. */
    private static final long LIMIT_QUEUE_NANOS = millis(10);

    private static final double LIMIT_LOSS = 0.1;

    /** Lets a trial's queue drain. It doubles with each trial that gains nothing, up to two minutes. */
    private static final long PAUSE_NANOS = millis(470);

    private static final int MOST_DOUBLINGS = 8;

    /** After this many trials in a row with no gain, more are made only while streams use most of the estimate. */
    private static final int SETTLED_MISSES = 3;

    private static final double BUSY_SHARE = 0.6;

    /** Every line is measured as far as 4 Mbit/s, and beyond only when there is a use for more. */
    private static final int ALWAYS_WANTED = 500_000;

    private static final long CEILING_NANOS = seconds(120);

    private final int lendBytesPerSecond;
    private int provisional = FIRST_ESTIMATE;
    private double proven;
    private boolean nearLimit;
    private int misses;
    private long nextAt;
    private double ceiling;
    private long ceilingUntil = Nanos.LONG_AGO;

    Search(int lendBytesPerSecond) {
        this.lendBytesPerSecond = lendBytesPerSecond;
    }

    int estimate() {
        return proven == 0 ? provisional : (int) Math.max(LEAST_ESTIMATE, USED_SHARE * proven);
    }

    /** Whether it has found the line's limit, or as much as it always looks for. */
    boolean hasSettled() {
        return proven > 0 && (misses > 0 || estimate() >= ALWAYS_WANTED);
    }

    int misses() {
        return misses;
    }

    /** Whether a trial is worth making, now or soon, beside streams that send this much. */
    boolean wantsMore(double used, long now) {
        double wanted = Math.max(ALWAYS_WANTED, BOLD_STEP * used + lendBytesPerSecond);
        return (proven == 0 || estimate() < Math.min(wanted, ceiling(now)))
                && (misses < SETTLED_MISSES || used > BUSY_SHARE * estimate());
    }

    long nextAt() {
        return nextAt;
    }

    int rateToTry() {
        return (int) (estimate() / USED_SHARE * (nearLimit ? GENTLE_STEP : BOLD_STEP));
    }

    void onResult(double delivered, Witness.Sample last, long now) {
        nearLimit = last.queueNanos() > LIMIT_QUEUE_NANOS || last.lostShare() > LIMIT_LOSS;
        misses = delivered > LEAST_GAIN * proven ? 0 : misses + 1;
        // Just past the ceiling, so that reaching it ends the search.
        proven = Math.max(proven, Math.min(delivered, (ceiling(now) + 1) / USED_SHARE));
        pause(now);
    }

    void onSilence(long now) {
        nearLimit = true;
        misses++;
        pause(now);
    }

    /** Forgets what was proven, since the line may have changed, and starts again from what it is carrying. */
    void restart(double carried, long now) {
        provisional = (int) Math.max(FIRST_ESTIMATE, carried);
        proven = 0;
        nearLimit = false;
        misses = 0;
        nextAt = now;
    }

    /** The estimate may itself be what fills the line, as behind a shaper that lets long bursts through. */
    void stayBelow(double estimate, long now) {
        ceiling = Math.max(FIRST_ESTIMATE, estimate);
        ceilingUntil = now + CEILING_NANOS;
    }

    private double ceiling(long now) {
        return now < ceilingUntil ? ceiling : Double.POSITIVE_INFINITY;
    }

    private void pause(long now) {
        nextAt = now + (PAUSE_NANOS << Math.min(misses, MOST_DOUBLINGS));
    }
}
