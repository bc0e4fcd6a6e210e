package io.kith.simulator.workload;

/** A point that its owner has filled again and again, so that asking where a player is allocates nothing. */
public final class Position {
    private double x;
    private double y;
    private double z;

    public double x() {
        return x;
    }

    public double y() {
        return y;
    }

    public double z() {
        return z;
    }

    public boolean isWithin(double radius, Position other) {
        double dx = x - other.x;
        double dy = y - other.y;
        double dz = z - other.z;
        return dx * dx + dy * dy + dz * dz <= radius * radius;
    }

    void set(double x, double y, double z) {
        this.x = x;
        this.y = y;
        this.z = z;
    }
}
