package io.kith.simulator.broadcast;

import io.kith.simulator.report.Axis;
import io.kith.simulator.report.Chart;
import io.kith.simulator.report.Html;
import io.kith.simulator.report.Page;
import io.kith.simulator.report.Series;
import io.kith.simulator.report.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The study's plots of coverage, hops and messages against the number of players, with Kith's protocol beside them. */
public final class StudyPage {
    /** The probability at which the table compares the protocols. */
    public static final double USUAL_PROBABILITY = 0.8;

    private static final List<Double> PROBABILITIES = List.of(0.5, USUAL_PROBABILITY, 1.0);
    private static final int SIZES = 5;

    private final List<Result> results;
    private final int players;

    public record Result(Trial trial, Spread spread) {}

    public StudyPage(List<Result> results) {
        this.results = results;
        this.players = results.stream()
                .mapToInt(result -> result.trial.players())
                .max()
                .orElseThrow();
    }

    /** Every protocol and probability, in worlds of five sizes up to that of {@code largest}. */
    public static List<Trial> trials(Trial largest, IntFunction<Trial.World> worldOfSize) {
        List<Trial> trials = new ArrayList<>();
        for (int size : IntStream.rangeClosed(1, SIZES)
                .map(step -> Math.max(2, largest.players() * step / SIZES))
                .distinct()
                .toArray()) {
            Trial.World world = worldOfSize.apply(size);
            for (Protocol protocol : Protocol.values()) {
                for (double probability : protocol.hasProbability() ? PROBABILITIES : List.of(1.0)) {
                    trials.add(
                            new Trial(protocol, probability, world, largest.load(), largest.faults(), largest.seed()));
                }
            }
        }
        return trials;
    }

    /** Each protocol's result in the largest world. */
    public List<Spread> largest() {
        return Arrays.stream(Protocol.values())
                .flatMap(protocol -> spreads(protocol, USUAL_PROBABILITY).filter(spread -> spread.players() == players))
                .toList();
    }

    public String page(Map<String, String> settings) {
        return Page.of(
                "Events for a whole world",
                Html.of(
                        "<p>%s</p>",
                        "The gossip protocols of D'Angelo and Ferretti's \"Multiplayer Online Games over Scale-Free"
                                + " Networks\" (DISIO 2010), and Kith's default. Only default has limited uplinks, and"
                                + " pays for its overlay. Where lines coincide, the last in the key is on top."),
                Stream.of(
                        table(),
                        plots(
                                "Coverage",
                                "The players who got every event, which is how the study counts.",
                                Unit.PERCENT,
                                Spread::completeShare),
                        plots(
                                "Reach",
                                "The share of players that an event reached within 5 s.",
                                Unit.PERCENT,
                                Spread::coverage),
                        plots(
                                "Hops",
                                "The links that an event crossed, on average, to those it reached.",
                                Unit.NUMBER,
                                Spread::meanHops),
                        plots(
                                "Messages",
                                "Thousands of copies of events in the whole run. The table's bytes count digests too.",
                                Unit.NUMBER,
                                spread -> spread.messages() / 1000.0)),
                settings);
    }

    private Html table() {
        return Page.section(
                "With " + players + " players",
                "Where a protocol has a probability, it is " + USUAL_PROBABILITY + ".",
                Page.table(
                        largest().stream().map(Spread::protocol).toList(),
                        Stream.of(
                                row("Reached", "within 5 s", spread -> Unit.PERCENT.exact(spread.coverage())),
                                row(
                                        "Got every event",
                                        "of the players",
                                        spread -> Unit.PERCENT.exact(spread.completeShare())),
                                row("Hops", "on average", spread -> Unit.NUMBER.exact(spread.meanHops())),
                                row(
                                        "Copies",
                                        "for each player and event",
                                        spread -> Unit.NUMBER.exact(spread.payloadCopiesPerPlayer())),
                                row(
                                        "Bytes",
                                        "for each player and event",
                                        spread -> Unit.NUMBER.whole(spread.bytesPerPlayer())),
                                row("Links", "of the largest hub", spread -> Unit.NUMBER.whole(spread.maxLinks())))));
    }

    private Html row(String title, String note, Function<Spread, String> cell) {
        return Page.row(title, note, largest().stream().map(spread -> Html.of("%s", cell.apply(spread))));
    }

    private Html plots(String title, String note, Unit unit, ToDoubleFunction<Spread> figure) {
        Axis y = Axis.covering(title, unit, results.stream().map(Result::spread).mapToDouble(figure));
        Stream<Html> charts = PROBABILITIES.stream()
                .map(probability -> new Chart(
                                Axis.upTo("Players, at a probability of " + probability, Unit.NUMBER, players),
                                y,
                                PROBABILITIES.size())
                        .lines(Stream.of(
                                        Protocol.FLOOD,
                                        Protocol.PROBABILISTIC,
                                        Protocol.FIXED_PROBABILITY,
                                        Protocol.FIXED_FANOUT,
                                        Protocol.DEFAULT)
                                .map(protocol -> new Series(
                                        protocol.label(),
                                        spreads(protocol, probability)
                                                .map(spread -> new Series.Point(
                                                        spread.players(), figure.applyAsDouble(spread)))
                                                .toList()))
                                .toList()));
        return Page.section(title, note, Chart.sideBySide(charts));
    }

    private Stream<Spread> spreads(Protocol protocol, double probability) {
        return results.stream()
                .filter(result -> result.trial.protocol() == protocol)
                .filter(result -> !protocol.hasProbability() || result.trial.probability() == probability)
                .map(Result::spread);
    }
}
