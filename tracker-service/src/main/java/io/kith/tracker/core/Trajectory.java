package io.kith.tracker.core;

import io.kith.protocol.rpc.Motion;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.ticket.RefusedException;

/** A reported position, carried forward by its velocity for a while. */
final class Trajectory {
    /** That of the last survey, of another player, that came upon this one. */
    long surveyStamp;

    private double x;
    private double y;
    private double z;
    private float vx;
    private float vy;
    private float vz;
    private long reportedAt;

    static void check(Motion motion) throws RefusedException {
        double farthest = largest(motion.getX(), motion.getY(), motion.getZ());
        double fastest = largest(motion.getVx(), motion.getVy(), motion.getVz());
        // NaN fails both comparisons.
        if (!(farthest <= Tuning.LARGEST_COORDINATE && fastest <= Tuning.LARGEST_SPEED)) {
            throw new RefusedException(
                    Refusal.REFUSAL_MALFORMED,
                    "Coordinates must be numbers within ±" + Tuning.LARGEST_COORDINATE + ", and velocities within ±"
                            + Tuning.LARGEST_SPEED);
        }
    }

    void report(Motion motion, long now) {
        x = motion.getX();
        y = motion.getY();
        z = motion.getZ();
        vx = motion.getVx();
        vy = motion.getVy();
        vz = motion.getVz();
        reportedAt = now;
    }

    boolean movedSince(long time) {
        return (vx != 0 || vy != 0 || vz != 0) && time < reportedAt + Tuning.CARRY_NANOS;
    }

    double x(long now) {
        return x + vx * carriedSeconds(now);
    }

    double y(long now) {
        return y + vy * carriedSeconds(now);
    }

    double z(long now) {
        return z + vz * carriedSeconds(now);
    }

    double squaredDistance(Trajectory other, long now) {
        double dx = other.x(now) - x(now);
        double dy = other.y(now) - y(now);
        double dz = other.z(now) - z(now);
        return dx * dx + dy * dy + dz * dz;
    }

    double vx(long now) {
        return movedSince(now) ? vx : 0;
    }

    double vy(long now) {
        return movedSince(now) ? vy : 0;
    }

    double vz(long now) {
        return movedSince(now) ? vz : 0;
    }

    double speed(long now) {
        return Math.sqrt(vx(now) * vx(now) + vy(now) * vy(now) + vz(now) * vz(now));
    }

    /** Infinite if it is at rest. */
    double secondsUntilItStops(long now) {
        return movedSince(now) ? (reportedAt + Tuning.CARRY_NANOS - now) * 1e-9 : Double.POSITIVE_INFINITY;
    }

    private double carriedSeconds(long now) {
        return Math.min(now - reportedAt, Tuning.CARRY_NANOS) * 1e-9;
    }

    private static double largest(double a, double b, double c) {
        return Math.max(Math.abs(a), Math.max(Math.abs(b), Math.abs(c)));
    }
}
