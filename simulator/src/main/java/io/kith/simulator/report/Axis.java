package io.kith.simulator.report;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** One side of a chart, with evenly spaced ticks. A category's value is its place in the list. */
public record Axis(String title, Unit unit, double low, double high, List<Tick> ticks) {
    private static final int MOST_STEPS = 6;

    public record Tick(double value, String label) {}

    /** From 0 to a round number that leaves room for all the values. */
    public static Axis covering(String title, Unit unit, DoubleStream values) {
        double most = values.filter(value -> value > 0 && Double.isFinite(value))
                .max()
                .orElse(1);
        double power = Math.pow(10, Math.floor(Math.log10(most / MOST_STEPS)));
        double step = DoubleStream.of(1, 2, 5)
                .map(factor -> factor * power)
                .filter(size -> size * MOST_STEPS >= most)
                .findFirst()
                .orElse(10 * power);
        int steps = (int) Math.ceil(most / step - 1e-9);
        List<Tick> ticks = IntStream.rangeClosed(0, steps)
                .mapToObj(index -> new Tick(index * step, unit.brief(index * step)))
                .toList();
        return new Axis(title, unit, 0, steps * step, ticks);
    }

    public static Axis upTo(String title, Unit unit, double most) {
        return covering(title, unit, DoubleStream.of(most));
    }

    public static Axis categories(String title, List<String> labels) {
        List<Tick> ticks = IntStream.range(0, labels.size())
                .mapToObj(index -> new Tick(index, labels.get(index)))
                .toList();
        return new Axis(title, Unit.NUMBER, -0.5, labels.size() - 0.5, ticks);
    }

    /** From 0 at the low end to 1 at the high one. */
    double place(double value) {
        return (value - low) / (high - low);
    }
}
