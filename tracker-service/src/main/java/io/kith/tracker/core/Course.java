package io.kith.tracker.core;

/**
 * How two players move relative to each other, for as long as both keep their velocities. The square of their distance
 * after t seconds is {@code a t² + 2 b t + c}. One instance is set to pair after pair.
 */
final class Course {
    private static final double NEVER = Double.POSITIVE_INFINITY;

    private double a;
    private double b;
    private double c;
    private double holdsSeconds;

    Course between(Trajectory one, Trajectory other, long now) {
        double dx = other.x(now) - one.x(now);
        double dy = other.y(now) - one.y(now);
        double dz = other.z(now) - one.z(now);
        double vx = other.vx(now) - one.vx(now);
        double vy = other.vy(now) - one.vy(now);
        double vz = other.vz(now) - one.vz(now);
        a = vx * vx + vy * vy + vz * vz;
        b = dx * vx + dy * vy + dz * vz;
        c = dx * dx + dy * dy + dz * dz;
        holdsSeconds = Math.min(one.secondsUntilItStops(now), other.secondsUntilItStops(now));
        return this;
    }

    /** The seconds until one of the two stops, after which this course says nothing. */
    double holdsSeconds() {
        return holdsSeconds;
    }

    double distance() {
        return Math.sqrt(c);
    }

    boolean within(double distance) {
        return c <= distance * distance;
    }

    /** 0 if they are that close already, and infinite if they never will be. */
    double secondsUntilWithin(double distance) {
        if (within(distance)) {
            return 0;
        }
        double discriminant = discriminant(distance);
        return b >= 0 || discriminant < 0 ? NEVER : (-b - Math.sqrt(discriminant)) / a;
    }

    /** 0 if they are farther apart already, and infinite if they never will be. */
    double secondsUntilBeyond(double distance) {
        if (!within(distance)) {
            return 0;
        }
        return a == 0 ? NEVER : (-b + Math.sqrt(discriminant(distance))) / a;
    }

    private double discriminant(double distance) {
        return b * b - a * (c - distance * distance);
    }
}
