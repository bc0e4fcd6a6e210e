package io.kith.tracker.core;

import io.kith.protocol.time.Nanos;

/** Bounds the time that one world takes from the others. It counts work, not time, so that a run can be repeated. */
final class WorkBudget {
    /** Whether another world has players. */
    boolean shared;

    private double credit;
    private long filledAt = Nanos.LONG_AGO;

    boolean available(int players, long now) {
        double perSecond = Tuning.WORLD_WORK_PER_SECOND + players * Tuning.PLAYER_WORK_PER_SECOND;
        credit = Math.min(perSecond * Tuning.WORK_BURST_SECONDS, credit + (now - filledAt) * 1e-9 * perSecond);
        filledAt = now;
        return credit > 0;
    }

    void spend(int work) {
        credit -= work;
    }

    void spend(int work, boolean inDenseCrowd) {
        spend(inDenseCrowd && shared ? Tuning.DENSE_TOLL * work : work);
    }
}
