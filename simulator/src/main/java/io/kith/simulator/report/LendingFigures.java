package io.kith.simulator.report;

import io.kith.simulator.baselines.Policy;
import io.kith.simulator.report.Claim.Finding;
import io.kith.simulator.report.Series.Point;
import io.kith.simulator.run.Outcome.Request;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Figures 2 to 6 of the paper, which are about who helps whom. */
final class LendingFigures {
    /** Where each band of closeness begins. Most pairs have few friends in common, so the low bands are narrow. */
    private static final double[] BANDS = {0, 0.02, 0.05, 0.1, 0.2};

    private static final Axis CLOSENESS = Axis.categories(
            "Closeness of source and relay",
            List.of("under 0.02", "0.02 to 0.05", "0.05 to 0.1", "0.1 to 0.2", "0.2 or more"));

    private final List<Run> runs;
    private final Map<Policy, List<Dealings>> dealings;

    LendingFigures(List<Run> runs) {
        this.runs = runs;
        this.dealings = runs.stream().collect(Collectors.toMap(Run::policy, Dealings::in));
    }

    Stream<Exhibit> exhibits() {
        return Stream.of(incentive(), balance(), load(), helpByCloseness(), successByCloseness());
    }

    private Exhibit incentive() {
        List<Series> series = each(run -> byPlayer(run, Request::source).entrySet().stream()
                .map(own -> new Point(
                        run.balance(run.workload().players().get(own.getKey())).givenBytes()
                                * 8e-3
                                / run.workload().playSeconds(),
                        Dealings.success(own.getValue()))));
        return new Exhibit(
                "Lending and success",
                "A dot is a player who asked for help. A request is one for more copies than the source held.",
                clouds(
                        Axis.covering("Relayed for others, kbit/s", Unit.NUMBER, Series.all(series, Point::x)),
                        Axis.upTo("Requests granted in full", Unit.PERCENT, 1),
                        series),
                List.of(correlated(2, "Those who lend more are granted more", series, 1)));
    }

    private Exhibit balance() {
        // Two who asked each other have dealings both ways, which are one dot.
        List<Series> series = each(run -> dealings(run.policy()).stream()
                .filter(pair -> pair.relayedBytes() > 0 && (pair.returnedBytes() == 0 || pair.source() < pair.relay()))
                .map(pair -> pair.source() < pair.relay()
                        ? new Point(pair.relayedBytes() / 1e6, pair.returnedBytes() / 1e6)
                        : new Point(0, pair.relayedBytes() / 1e6)));
        double most = Series.all(series, point -> Math.max(point.x(), point.y()))
                .max()
                .orElse(0);
        return new Exhibit(
                "Give and take within a pair",
                "A dot is two players of whom one relayed for the other. Even exchanges lie on the diagonal, and"
                        + " one-sided ones along the axes.",
                clouds(
                        Axis.upTo("MB that one relayed", Unit.NUMBER, most),
                        Axis.upTo("MB that the other relayed", Unit.NUMBER, most),
                        series),
                List.of(new Claim(
                        3,
                        "Pairs are much more even than under random",
                        "The share of relayed bytes that the same pair returned; 10 points above random's",
                        againstRandom(Unit.PERCENT, LendingFigures::returned, random -> own -> own >= random + 0.1))));
    }

    private Exhibit load() {
        List<Series> series = each(run -> byPlayer(run, Request::relay).entrySet().stream()
                .map(own -> new Point(
                        run.outcome().players().get(own.getKey()).halfwayScr(), (double) own.getValue().stream()
                                .filter(request ->
                                        request.at() >= run.workload().halfway())
                                .count())));
        return new Exhibit(
                "Load on the relays",
                "A dot is a player who was ever asked for help.",
                clouds(
                        Axis.upTo("SCR at half time", Unit.NUMBER, 1),
                        Axis.covering("Requests in the second half", Unit.NUMBER, Series.all(series, Point::y)),
                        series),
                List.of(correlated(4, "Those who have given more are asked less", series, -1)));
    }

    private Exhibit helpByCloseness() {
        List<Series> series = runs.stream()
                .map(run -> {
                    double bytes = run.workload().state().bytes();
                    double[] copies = meanByBand(run, pair -> pair.relayedBytes() / bytes);
                    Arrays.setAll(
                            copies,
                            band -> (band == 0 ? 0 : copies[band - 1])
                                    + (Double.isNaN(copies[band]) ? 0 : copies[band]));
                    return Series.inOrder(run.policy().label(), copies);
                })
                .toList();
        Axis copies = Axis.covering("Copies relayed per pair, cumulative", Unit.NUMBER, Series.all(series, Point::y));
        return new Exhibit(
                "Help among friends",
                "Over the pairs in which the source asked the relay. Closeness is the share of their friends that"
                        + " they have in common. A line that steepens means more help between closer pairs.",
                new Chart(CLOSENESS, copies, 1).lines(series),
                List.of(new Claim(
                        5,
                        "Friends help each other more than under random",
                        "The mean closeness behind a relayed byte; 1.1 times random's",
                        againstRandom(
                                Unit.PERCENT, LendingFigures::closenessOfHelp, random -> own -> own > 1.1 * random))));
    }

    private Exhibit successByCloseness() {
        List<Series> bands = runs.stream()
                .map(run -> Series.inOrder(run.policy().label(), meanByBand(run, Dealings::success)))
                .toList();
        List<Series> pairs =
                each(run -> dealings(run.policy()).stream().map(pair -> new Point(pair.closeness(), pair.success())));
        return new Exhibit(
                "Success among friends",
                "The mean over the pairs in each band. The paper expects no trend under random.",
                new Chart(CLOSENESS, Axis.upTo("Requests granted in full", Unit.PERCENT, 1), 1).bars(bands),
                List.of(correlated(6, "Closer pairs grant each other more", pairs, 1)));
    }

    private static double returned(List<Dealings> pairs) {
        return sum(pairs, pair -> (double) Math.min(pair.relayedBytes(), pair.returnedBytes()))
                / sum(pairs, Dealings::relayedBytes);
    }

    private static double closenessOfHelp(List<Dealings> pairs) {
        return sum(pairs, pair -> pair.closeness() * pair.relayedBytes()) / sum(pairs, Dealings::relayedBytes);
    }

    private static double sum(List<Dealings> pairs, ToDoubleFunction<Dealings> value) {
        return pairs.stream().mapToDouble(value).sum();
    }

    private double[] meanByBand(Run run, ToDoubleFunction<Dealings> value) {
        return IntStream.range(0, BANDS.length)
                .mapToDouble(band -> dealings(run.policy()).stream()
                        .filter(pair -> pair.closeness() >= BANDS[band]
                                && (band == BANDS.length - 1 || pair.closeness() < BANDS[band + 1]))
                        .mapToDouble(value)
                        .average()
                        .orElse(Double.NaN))
                .toArray();
    }

    private List<Finding> againstRandom(
            Unit unit, ToDoubleFunction<List<Dealings>> statistic, Function<Double, DoublePredicate> beats) {
        double random = statistic.applyAsDouble(dealings(Policy.RANDOM));
        return runs.stream()
                .map(Run::policy)
                .map(policy -> {
                    double own = statistic.applyAsDouble(dealings(policy));
                    return policy == Policy.RANDOM || Double.isNaN(random)
                            ? Finding.untested(policy, own, unit)
                            : Finding.of(policy, own, unit, beats.apply(random));
                })
                .toList();
    }

    private static Claim correlated(int figure, String statement, List<Series> series, int direction) {
        return new Claim(
                figure,
                statement,
                "Rank correlation; " + (direction > 0 ? "0.1 or more" : "-0.1 or less")
                        + ", and 2 standard errors from 0",
                series.stream().map(one -> Finding.correlation(one, direction)).toList());
    }

    private static Html clouds(Axis x, Axis y, List<Series> series) {
        return Chart.sideBySide(series.stream().map(new Chart(x, y, series.size())::scatter));
    }

    private static Map<Integer, List<Request>> byPlayer(Run run, Function<Request, Integer> role) {
        return run.outcome().requests().stream()
                .collect(Collectors.groupingBy(role, TreeMap::new, Collectors.toList()));
    }

    private List<Series> each(Function<Run, Stream<Point>> points) {
        return runs.stream()
                .map(run -> new Series(run.policy(), points.apply(run).toList()))
                .toList();
    }

    private List<Dealings> dealings(Policy policy) {
        return dealings.getOrDefault(policy, List.of());
    }
}
