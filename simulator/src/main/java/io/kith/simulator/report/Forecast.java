package io.kith.simulator.report;

import io.kith.simulator.baselines.Policy;
import io.kith.simulator.measures.Figures;
import io.kith.simulator.report.Series.Point;
import io.kith.simulator.workload.Channel;
import io.kith.simulator.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What one workload would cost under each policy.
 *
 * @param runs one for every policy
 * @param pricePerGb dollars for 10^9 bytes that the services send
 */
public record Forecast(List<Run> runs, double pricePerGb) {
    private static final int MOST_POINTS_IN_TIME = 120;

    public Run under(Policy policy) {
        return runs.stream().filter(run -> run.policy() == policy).findFirst().orElseThrow();
    }

    public double costPerThousandPlayerHours(Run run) {
        return 1000 * pricePerGb * run.figures().serverBytes() / 1e9 / run.playerHours();
    }

    public String page(Map<String, String> settings) {
        Run kith = under(Policy.DEFAULT);
        Workload workload = kith.workload();
        Html opening = Html.of(
                "<p>%,d players owed each other %,d copies of their updates in %,.0f seconds. The same match was"
                        + " played under five policies, and what the servers sent is priced at %s a GB.%s</p>%s",
                workload.playing().size(),
                kith.figures().owedCopies(),
                workload.playSeconds(),
                Unit.DOLLARS.brief(pricePerGb),
                kith.figures().owedCopies() == 0 ? " Nobody stayed in range of another: try a larger --aoe." : "",
                Chart.sideBySide(Stream.of(
                        card("With Kith", kith),
                        card("With the published algorithm", under(Policy.PUBLISHED)),
                        card("With a hosted relay", under(Policy.SERVER_ONLY)))));
        return Page.of(
                "What this match costs to carry",
                opening,
                Stream.of(
                                Stream.of(comparison()),
                                workload.channels().size() > 1
                                        ? workload.channels().stream().map(this::channel)
                                        : Stream.<Html>empty(),
                                Stream.of(gatewayOverTime(workload), latency()))
                        .flatMap(sections -> sections),
                settings);
    }

    private Html card(String title, Run run) {
        return Page.card(
                run.policy().label(),
                title,
                Unit.DOLLARS.exact(costPerThousandPlayerHours(run)),
                "per 1,000 player-hours");
    }

    private Html comparison() {
        Stream<Html> rows = Stream.of(
                Page.row("", "", runs.stream().map(run -> Html.of("<small>%s</small>", gloss(run.policy())))),
                Page.row(
                        "Cost",
                        "per 1,000 player-hours, traffic only",
                        runs.stream()
                                .map(run -> Html.of("<b>%s</b>", Unit.DOLLARS.exact(costPerThousandPlayerHours(run))))),
                row("Server bytes", "control included, over the owed bytes", Unit.PERCENT, Figures::serverShare),
                row("Sent by the gateway", "all its copies, owed or not", Unit.PERCENT, Figures::gatewayShare),
                row("Relayed by players", "", Unit.PERCENT, Figures::peerRelayShare),
                row("Sent directly", "", Unit.PERCENT, Figures::directShare),
                row("Delivered", "within a second", Unit.PERCENT, Figures::deliveredShare),
                row("Control traffic", "from anyone, over the owed bytes", Unit.PERCENT, Figures::controlShare),
                row(
                        "Latency, median",
                        "",
                        Unit.MILLISECONDS,
                        figures -> figures.latencyMs().p50()),
                row(
                        "Latency, p95",
                        "",
                        Unit.MILLISECONDS,
                        figures -> figures.latencyMs().p95()),
                row(
                        "Latency, p99",
                        "",
                        Unit.MILLISECONDS,
                        figures -> figures.latencyMs().p99()),
                row(
                        "First update, p95",
                        "after coming into range",
                        Unit.MILLISECONDS,
                        figures -> figures.firstUpdateMs().p95()));
        return Page.section(
                "The policies side by side",
                "Shares are of the owed copies, of which "
                        + Unit.PERCENT.exact(runs.get(0).figures().floorShare())
                        + " were beyond all the players' uplinks together.",
                Page.policyTable(runs.stream().map(Run::policy).toList(), rows));
    }

    private Html channel(Channel channel) {
        Function<Figures, Figures.OfChannel> its =
                figures -> Objects.requireNonNull(figures.channels().get(channel.name()));
        List<Html> rows = new ArrayList<>(List.of(
                row(
                        "Server bytes",
                        "over its owed bytes",
                        Unit.PERCENT,
                        all -> its.apply(all).serverShare()),
                row(
                        "Sent by the gateway",
                        "",
                        Unit.PERCENT,
                        all -> its.apply(all).gatewayShare()),
                row(
                        "Delivered",
                        "within a second",
                        Unit.PERCENT,
                        all -> its.apply(all).deliveredShare()),
                row(
                        "Latency, p95",
                        "",
                        Unit.MILLISECONDS,
                        all -> its.apply(all).latencyMs().p95())));
        if (channel.isSpoken()) {
            rows.add(row(
                    "First packets delivered",
                    "after a silence",
                    Unit.PERCENT,
                    all -> Objects.requireNonNull(its.apply(all).spurtStarts()).deliveredShare()));
        }
        return Page.section(
                "The " + channel.name() + " channel",
                String.format(
                        Locale.ROOT,
                        "%,d copies were owed, of %,d bytes each.",
                        its.apply(runs.get(0).figures()).owedCopies(),
                        channel.bytes()),
                Page.policyTable(runs.stream().map(Run::policy).toList(), rows.stream()));
    }

    private static String gloss(Policy policy) {
        return switch (policy) {
            case DEFAULT -> "Kith";
            case PUBLISHED -> "the paper's";
            case RANDOM -> "its baseline";
            case NO_RELAY -> "no lending";
            case SERVER_ONLY -> "a hosted relay";
        };
    }

    private Html row(String title, String note, Unit unit, ToDoubleFunction<Figures> figure) {
        return Page.row(
                title, note, runs.stream().map(run -> Html.of("%s", unit.exact(figure.applyAsDouble(run.figures())))));
    }

    private Html gatewayOverTime(Workload workload) {
        int step = (int) Math.max(1, Math.ceil(workload.playSeconds() / MOST_POINTS_IN_TIME));
        List<Series> series = runs.stream()
                .filter(run -> run.policy() != Policy.SERVER_ONLY)
                .map(run -> gatewayShares(run, step))
                .toList();
        Chart chart = new Chart(
                Axis.covering("Seconds of play", Unit.NUMBER, Series.all(series, Point::x)),
                Axis.covering("Share of the owed copies", Unit.PERCENT, Series.all(series, Point::y)),
                1);
        return Page.section(
                "The gateway's share over time",
                "In steps of " + step + " s. A hosted relay sends every copy this way, and is left out.",
                chart.lines(series));
    }

    private static Series gatewayShares(Run run, int step) {
        int seconds = run.figures().details().gatewayShareBySecond().size();
        // Nothing is owed in the first second, so it has no share.
        return new Series(
                run.policy(),
                IntStream.iterate(1, from -> from < seconds, from -> from + step)
                        .mapToObj(from -> new Point(from, run.gatewayShare(from, Math.min(seconds, from + step))))
                        .toList());
    }

    private Html latency() {
        Axis time = Axis.covering(
                "From publishing to the receiver's callback",
                Unit.MILLISECONDS,
                runs.stream()
                        .mapToDouble(
                                run -> Math.max(20, run.figures().latencyMs().p99())));
        Chart chart = new Chart(time, Axis.upTo("Copies that had arrived", Unit.PERCENT, 1), 1);
        return Page.section(
                "Latency",
                "Further left is faster. "
                        + (runs.get(0).hasDelays()
                                ? "It includes the wait on each uplink."
                                : "No round-trip times were given (--rtt), so this is only the wait on the uplinks."),
                chart.lines(runs.stream().map(run -> arrivals(run, time.high())).toList()));
    }

    private static Series arrivals(Run run, double untilMillis) {
        List<Long> histogram = run.figures().details().latencyHistogram();
        double all = histogram.stream().mapToLong(Long::longValue).sum();
        List<Point> points = new ArrayList<>();
        long arrived = 0;
        for (int step = 0; step < histogram.size() && step * Figures.Details.LATENCY_STEP_MS <= untilMillis; step++) {
            points.add(new Point(step * Figures.Details.LATENCY_STEP_MS, arrived / all));
            arrived += histogram.get(step);
        }
        return new Series(run.policy(), points);
    }
}
