package io.kith.tracker.core;

/** A place in a world, in the game's units. */
public record Point(double x, double y, double z) {
    static final Point ORIGIN = new Point(0, 0, 0);

    double distanceTo(Point other) {
        return Math.hypot(Math.hypot(other.x - x, other.y - y), other.z - z);
    }

    Point towards(Point other, double share) {
        return new Point(x + (other.x - x) * share, y + (other.y - y) * share, z + (other.z - z) * share);
    }
}
