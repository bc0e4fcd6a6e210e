package io.kith.simulator.workload;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Where the players and the services sit in a matrix of round-trip times. A player's host is its index. */
public final class Delays {
    /** The host of all four services. */
    public static final int SERVICES = -1;

    private final long[][] oneWayNanos;

    /** The services' row, then each player's. */
    private final int[] rows;

    private Delays(long[][] oneWayNanos, int[] rows) {
        this.oneWayNanos = oneWayNanos;
        this.rows = rows;
    }

    static Delays none(int players) {
        return new Delays(new long[1][1], new int[1 + players]);
    }

    /** Players take rows at random, and share one only once all are taken. A row with no measurement stays unused. */
    static Delays place(double[][] millis, int players, SplittableRandom random) {
        double[] medians =
                Arrays.stream(millis).mapToDouble(Delays::medianMeasured).toArray();
        int[] usable = IntStream.range(0, millis.length)
                .filter(row -> medians[row] > 0)
                .toArray();
        int[] order = Shuffle.order(usable.length, random);
        int[] rows = new int[1 + players];
        rows[0] = Arrays.stream(usable)
                .boxed()
                .min(Comparator.comparingDouble(row -> medians[row]))
                .orElseThrow();
        for (int player = 0; player < players; player++) {
            rows[1 + player] = usable[order[player % order.length]];
        }
        long[][] oneWayNanos = new long[millis.length][millis.length];
        for (int from : usable) {
            for (int to : usable) {
                oneWayNanos[from][to] = from == to ? 0 : Math.round(roundTrip(millis, medians, from, to) * 1e6 / 2);
            }
        }
        return new Delays(oneWayNanos, rows);
    }

    /** Half of the round trip that {@code from} measured to {@code to}. Either may be {@link #SERVICES}. */
    public long oneWayNanos(int from, int to) {
        return oneWayNanos[row(from)][row(to)];
    }

    public int row(int host) {
        return rows[1 + host];
    }

    /** 0 if nothing was measured. */
    static double medianMeasured(double[] values) {
        double[] measured =
                Arrays.stream(values).filter(value -> value > 0).sorted().toArray();
        return measured.length == 0 ? 0 : (measured[measured.length / 2] + measured[(measured.length - 1) / 2]) / 2;
    }

    /** What was not measured is taken from the other direction, or else from what is usual for the two hosts. */
    private static double roundTrip(double[][] millis, double[] medians, int from, int to) {
        if (millis[from][to] > 0) {
            return millis[from][to];
        }
        return millis[to][from] > 0 ? millis[to][from] : (medians[from] + medians[to]) / 2;
    }
}
