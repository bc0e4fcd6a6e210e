package io.kith.simulator.report;

import io.kith.simulator.measures.Figures;
import io.kith.simulator.report.Claim.Finding;
import io.kith.simulator.report.Series.Point;
import io.kith.simulator.run.Scenario;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Figures 7 to 9 of the paper, each of which takes many runs. */
final class SweepFigures {
    private final List<Run> fullRuns;
    private final Map<Scenario, Run> shortRuns;
    private final String length;

    SweepFigures(List<Run> fullRuns, List<Run> shortRuns) {
        this.fullRuns = fullRuns;
        this.shortRuns = shortRuns.stream().collect(Collectors.toMap(Run::scenario, run -> run));
        this.length = "Each value is from one run of "
                + Unit.NUMBER.brief(shortRuns.get(0).workload().playSeconds()) + " s. ";
    }

    Stream<Exhibit> exhibits() {
        return Stream.of(delay(), serverLoad(), overhead());
    }

    private Exhibit delay() {
        Measure delay = new Measure(7, SweepFigures::meanLatency);
        List<Series> series = delay.series(Sweep.ASSIGNMENT);
        Axis latency = Axis.covering("Mean latency", Unit.MILLISECONDS, Series.all(series, Point::y));
        boolean testable = fullRuns.get(0).hasDelays();
        Measure tested = testable ? delay : new Measure(7, run -> Double.NaN);
        return new Exhibit(
                "Assigning receivers to relays",
                length
                        + (testable
                                ? "The mean is over all copies, and direct ones gain nothing from any method."
                                : "Without --rtt every path is as short as any other, so the claims cannot be tested."),
                new Chart(Sweep.ASSIGNMENT.axis(), latency, 1).bars(series),
                List.of(
                        tested.claim(
                                "Choosing by the whole path is fastest",
                                "Its latency over the better of the other two; 0.99 or less",
                                Sweep.ASSIGNMENT,
                                means -> means[2] / Math.min(means[0], means[1]),
                                ratio -> ratio <= 0.99),
                        tested.claim(
                                "The round trip to the source does no better than chance",
                                "Latency with source-rtt over that with random; 0.95 to 1.05",
                                Sweep.ASSIGNMENT,
                                means -> means[1] / means[0],
                                ratio -> Math.abs(ratio - 1) <= 0.05)));
    }

    private Exhibit serverLoad() {
        Measure load = new Measure(8, SweepFigures::settledGatewayShare);
        return new Exhibit(
                "Server load",
                length
                        + "Only its second half counts, since a cold start would weigh against long slots. Kith's default has"
                        + " no slots, so its line on the left is level.",
                load.bothSweeps("Gateway's share"),
                List.of(
                        load.claim(
                                "Very short and very long slots both raise the load",
                                "The lower of the two ends over the lowest between them; 1.1 or more",
                                Sweep.SLOT,
                                shares -> Math.min(shares[0], shares[shares.length - 1])
                                        / Arrays.stream(shares, 1, shares.length - 1)
                                                .min()
                                                .orElseThrow(),
                                ratio -> ratio >= 1.1),
                        load.claim(
                                "More candidates lower the load",
                                "At the largest K over the smallest; 0.9 or less",
                                Sweep.CANDIDATES,
                                SweepFigures::lastOverFirst,
                                ratio -> ratio <= 0.9)));
    }

    private Exhibit overhead() {
        Measure control = new Measure(9, run -> run.figures().controlShare());
        return new Exhibit(
                "Protocol overhead",
                length + "Overhead is every byte that is not an update, with the cost of connecting, which weighs"
                        + " more in a short run.",
                control.bothSweeps("Control bytes over owed bytes"),
                List.of(
                        control.claim(
                                "Shorter slots raise the overhead",
                                "At the shortest slot over the longest; 1.1 or more",
                                Sweep.SLOT,
                                shares -> 1 / lastOverFirst(shares),
                                ratio -> ratio >= 1.1),
                        control.claim(
                                "More candidates raise the overhead",
                                "At the largest K over the smallest; 1.1 or more",
                                Sweep.CANDIDATES,
                                SweepFigures::lastOverFirst,
                                ratio -> ratio >= 1.1),
                        new Claim(
                                9,
                                "The overhead is small",
                                "In the full run; 5% or less",
                                fullRuns.stream()
                                        .map(run -> Finding.of(
                                                run.policy(),
                                                run.figures().owedCopies() == 0
                                                        ? Double.NaN
                                                        : run.figures().controlShare(),
                                                Unit.PERCENT,
                                                share -> share <= 0.05))
                                        .toList())));
    }

    private static double lastOverFirst(double[] values) {
        return values[values.length - 1] / values[0];
    }

    private static double settledGatewayShare(Run run) {
        int seconds = run.figures().details().gatewayShareBySecond().size();
        return run.gatewayShare(seconds / 2, seconds);
    }

    private static double meanLatency(Run run) {
        List<Long> histogram = run.figures().details().latencyHistogram();
        double steps = IntStream.range(0, histogram.size())
                .mapToDouble(step -> (step + 0.5) * histogram.get(step))
                .sum();
        return steps
                * Figures.Details.LATENCY_STEP_MS
                / histogram.stream().mapToDouble(Long::doubleValue).sum();
    }

    /** One quantity, as a sweep changes it. */
    private final class Measure {
        private final int figure;
        private final ToDoubleFunction<Run> quantity;

        Measure(int figure, ToDoubleFunction<Run> quantity) {
            this.figure = figure;
            this.quantity = quantity;
        }

        List<Series> series(Sweep sweep) {
            return fullRuns.stream()
                    .map(run -> Series.inOrder(run.policy().label(), values(sweep, run)))
                    .toList();
        }

        Html bothSweeps(String title) {
            List<Sweep> sweeps = List.of(Sweep.SLOT, Sweep.CANDIDATES);
            Axis y = Axis.covering(
                    title, Unit.PERCENT, sweeps.stream().flatMapToDouble(sweep -> Series.all(series(sweep), Point::y)));
            return Chart.sideBySide(sweeps.stream().map(sweep -> new Chart(sweep.axis(), y, 2).lines(series(sweep))));
        }

        Claim claim(
                String statement, String test, Sweep sweep, ToDoubleFunction<double[]> ratio, DoublePredicate holds) {
            List<Finding> findings = fullRuns.stream()
                    .map(run -> {
                        boolean varies = sweep.variations().apply(run.scenario()).stream()
                                        .distinct()
                                        .count()
                                > 1;
                        double statistic = varies ? ratio.applyAsDouble(values(sweep, run)) : Double.NaN;
                        return Finding.of(run.policy(), statistic, Unit.TIMES, holds);
                    })
                    .toList();
            return new Claim(figure, statement, test, findings);
        }

        private double[] values(Sweep sweep, Run base) {
            return sweep.variations().apply(base.scenario()).stream()
                    .map(scenario -> Objects.requireNonNull(shortRuns.get(scenario)))
                    .mapToDouble(quantity)
                    .toArray();
        }
    }
}
