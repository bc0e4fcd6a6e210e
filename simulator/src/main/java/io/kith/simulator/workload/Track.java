package io.kith.simulator.workload;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/** One player's way through the world: waypoints in order of time, joined by straight lines. */
final class Track {
    private final long[] times;
    private final double[] coordinates;
    private final long longestGapNanos;

    private Track(long[] times, double[] coordinates, long longestGapNanos) {
        this.times = times;
        this.coordinates = coordinates;
        this.longestGapNanos = longestGapNanos;
    }

    long firstAt() {
        return times[0];
    }

    long lastAt() {
        return times[times.length - 1];
    }

    /** Fills {@code into}, or returns false if the player is out of the world. */
    boolean locate(long time, Position into) {
        int found = Arrays.binarySearch(times, time);
        if (found >= 0) {
            into.set(coordinates[3 * found], coordinates[3 * found + 1], coordinates[3 * found + 2]);
            return true;
        }
        int next = -found - 1;
        if (next == 0 || next == times.length || !isJoined(next)) {
            return false;
        }
        double part = (double) (time - times[next - 1]) / (times[next] - times[next - 1]);
        into.set(between(3 * next, part), between(3 * next + 1, part), between(3 * next + 2, part));
        return true;
    }

    boolean isEverInWorld() {
        for (int next = 1; next < times.length; next++) {
            if (isJoined(next)) {
                return true;
            }
        }
        return false;
    }

    private boolean isJoined(int next) {
        return times[next] - times[next - 1] <= longestGapNanos;
    }

    private double between(int next, double part) {
        double from = coordinates[next - 3];
        return from + part * (coordinates[next] - from);
    }

    static final class Builder {
        private final LongArrayList times = new LongArrayList();
        private final DoubleArrayList coordinates = new DoubleArrayList();

        void add(long time, double x, double y, double z) {
            times.add(time);
            coordinates.add(x);
            coordinates.add(y);
            coordinates.add(z);
        }

        /** Between waypoints that are more than {@code longestGapNanos} apart, the player is out of the world. */
        Track build(long longestGapNanos) {
            return new Track(times.toLongArray(), coordinates.toDoubleArray(), longestGapNanos);
        }
    }
}
