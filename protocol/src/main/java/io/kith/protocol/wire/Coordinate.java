package io.kith.protocol.wire;

import java.util.random.RandomGenerator;

/**
 * A place in a space where distance predicts round-trip time, learned as in Vivaldi (Dabek, Cox, Kaashoek and Morris,
 * 2004). The plane stands for the backbone and the height for the access link; all are in milliseconds.
 *
 * @param error how wrong its predictions have been, from 0 to 1
 */
public record Coordinate(double x, double y, double height, double error) {
    public static final Coordinate UNKNOWN = new Coordinate(0, 0, 0, 1);

    private static final double STEPS_PER_MILLI = 10;
    private static final double ERROR_STEPS = 10_000;
    private static final double GAIN = 0.4;
    private static final double ERROR_GAIN = 0.25;

    /** Any 64 bits give a coordinate within range. */
    public static Coordinate unpack(long packed) {
        return new Coordinate(
                (short) (packed >> 48) / STEPS_PER_MILLI,
                (short) (packed >> 32) / STEPS_PER_MILLI,
                (packed >> 16 & 0x7fff) / STEPS_PER_MILLI,
                Math.max(0, 1 - (packed & 0xffff) / ERROR_STEPS));
    }

    /** Four 16-bit fields: x, y, height and confidence. {@link #UNKNOWN} packs to 0. */
    public long pack() {
        return field(x * STEPS_PER_MILLI) << 48
                | field(y * STEPS_PER_MILLI) << 32
                | field(height * STEPS_PER_MILLI) << 16
                | field((1 - error) * ERROR_STEPS);
    }

    public double roundTripMillis(Coordinate other) {
        return Math.sqrt((x - other.x) * (x - other.x) + (y - other.y) * (y - other.y)) + height + other.height;
    }

    /** This coordinate, moved by the spring that a measured round trip to {@code other} stands for. */
    public Coordinate after(double measuredMillis, Coordinate other, RandomGenerator random) {
        double predicted = roundTripMillis(other);
        double weight = error / Math.max(error + other.error, 1e-6);
        double miss = Math.min(1, Math.abs(predicted - measuredMillis) / Math.max(measuredMillis, 1));
        // A little noise parts coordinates that start on the same spot.
        double dx = x - other.x + random.nextDouble(-1, 1);
        double dy = y - other.y + random.nextDouble(-1, 1);
        double dh = height + other.height + 1;
        double step = GAIN * weight * (measuredMillis - predicted) / (Math.sqrt(dx * dx + dy * dy) + dh);
        return new Coordinate(
                x + step * dx,
                y + step * dy,
                Math.max(0, height + step * dh),
                error + ERROR_GAIN * weight * (miss - error));
    }

    private static long field(double value) {
        return Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, Math.round(value))) & 0xffff;
    }
}
