package io.kith.simulator.report;

import io.kith.simulator.baselines.Policy;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** One line's points, without those that have no value. Its label is also the CSS class that colours it. */
public record Series(String label, List<Point> points) {
    public record Point(double x, double y) {}

    public Series {
        points = points.stream().filter(point -> Double.isFinite(point.y)).toList();
    }

    Series(Policy policy, List<Point> points) {
        this(policy.label(), points);
    }

    /** A value for each category of an axis. */
    public static Series inOrder(String label, double... values) {
        return new Series(
                label,
                IntStream.range(0, values.length)
                        .mapToObj(index -> new Point(index, values[index]))
                        .toList());
    }

    public static DoubleStream all(List<Series> series, ToDoubleFunction<Point> coordinate) {
        return series.stream().flatMap(one -> one.points.stream()).mapToDouble(coordinate);
    }

    /** Spearman's coefficient, with ties given their mean rank. NaN if either coordinate never varies. */
    double rankCorrelation() {
        double[] xs = centredRanks(Point::x);
        double[] ys = centredRanks(Point::y);
        return dot(xs, ys) / Math.sqrt(dot(xs, xs) * dot(ys, ys));
    }

    private double[] centredRanks(ToDoubleFunction<Point> coordinate) {
        double[] values = points.stream().mapToDouble(coordinate).toArray();
        int[] order = IntStream.range(0, values.length)
                .boxed()
                .sorted((one, other) -> Double.compare(values[one], values[other]))
                .mapToInt(Integer::intValue)
                .toArray();
        double[] ranks = new double[values.length];
        int first = 0;
        while (first < order.length) {
            int end = first + 1;
            while (end < order.length && values[order[end]] == values[order[first]]) {
                end++;
            }
            for (int tied = first; tied < end; tied++) {
                ranks[order[tied]] = (first + end - order.length) / 2.0;
            }
            first = end;
        }
        return ranks;
    }

    private static double dot(double[] one, double[] other) {
        return IntStream.range(0, one.length)
                .mapToDouble(index -> one[index] * other[index])
                .sum();
    }
}
