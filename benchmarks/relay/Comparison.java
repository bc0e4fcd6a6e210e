package relay;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import measure.Callers;
import measure.Report;
import measure.Server;
import measure.Spread;

/** Finds the most players that each server keeps up with, and measures the two there in turns. */
public final class Comparison {
    private static final long STEP_NANOS = millis(700);
    private static final long RUN_NANOS = seconds(2);
    private static final long FIRST_WARM_UP_NANOS = seconds(10);
    private static final long WARM_UP_NANOS = seconds(3);

    /** A load that any server should carry. */
    private static final int FIRST_COPIES_PER_SECOND = 75_000;

    private static final double WIDEST_STEP = 1.5;
    private static final double NARROWEST_STEP = 1.06;
    private static final double RAISE = 1.04;
    private static final int MOST_RAISES = 4;

    private final Report report;
    private final Load load = new Load();
    private final Relay coturn;
    private final Relay kith;
    private long warmUpNanos = FIRST_WARM_UP_NANOS;

    private record Turn(Trial kith, Trial coturn) {}

    public Comparison(Report report) throws IOException, InterruptedException {
        this.report = report;
        report.describe("coturn", Coturn.version());
        Server.leaveTheirCore();
        coturn = new Coturn(load);
        kith = new KithGateway(load);
    }

    public void measure(String name, Traffic traffic) {
        int first = (int) (FIRST_COPIES_PER_SECOND / traffic.copiesPerSecond(1));
        run(kith, traffic, first, warmUpNanos);
        warmUpNanos = WARM_UP_NANOS;
        int coturnPlayers = fullLoad(coturn, traffic, first);
        int kithPlayers = fullLoad(kith, traffic, first);

        List<Turn> turns = turns(traffic, kithPlayers, coturnPlayers);
        // A stall can end the search early.
        for (int raise = 0;
                raise < MOST_RAISES && !(isSaturated(turns, Turn::kith) && isSaturated(turns, Turn::coturn));
                raise++) {
            kithPlayers = (int) (kithPlayers * (isSaturated(turns, Turn::kith) ? 1 : RAISE));
            coturnPlayers = (int) (coturnPlayers * (isSaturated(turns, Turn::coturn) ? 1 : RAISE));
            turns = turns(traffic, kithPlayers, coturnPlayers);
        }
        describe(name, kith, kithPlayers, turns.stream().map(Turn::kith).toList());
        describe(name, coturn, coturnPlayers, turns.stream().map(Turn::coturn).toList());
        report.add(
                name,
                "ratio",
                Spread.of(turns, turn -> turn.kith.copiesPerCpuSecond() / turn.coturn.copiesPerCpuSecond()));
        report.check(name, "saturated", isSaturated(turns, Turn::kith) && isSaturated(turns, Turn::coturn));
        measureDelay(name, traffic, kithPlayers / 2, coturnPlayers / 2);
    }

    private void measureDelay(String name, Traffic traffic, int kithPlayers, int coturnPlayers) {

        List<Trial> half = Stream.generate(() -> run(kith, traffic, kithPlayers, RUN_NANOS))
                .limit(Spread.RUNS)
                .toList();
        report.add(name, "halfLoadP50Ms", Spread.of(half, Trial::p50Ms));
        report.add(name, "halfLoadP99Ms", Spread.of(half, Trial::p99Ms));
        report.add(name, "halfLoadDeliveredShare", Spread.of(half, Trial::deliveredShare));
        // coturn holds nothing back, so its delay shows how much is the load's and the machine's.
        report.add(
                name,
                "coturnHalfLoadP99Ms",
                Spread.of(
                        Stream.generate(() -> run(coturn, traffic, coturnPlayers, STEP_NANOS))
                                .limit(Spread.RUNS)
                                .toList(),
                        Trial::p99Ms));
    }

    private List<Turn> turns(Traffic traffic, int kithPlayers, int coturnPlayers) {
        return Stream.generate(() -> new Turn(
                        run(kith, traffic, kithPlayers, RUN_NANOS), run(coturn, traffic, coturnPlayers, RUN_NANOS)))
                .limit(Spread.RUNS)
                .toList();
    }

    private static boolean isSaturated(List<Turn> turns, Function<Turn, Trial> server) {
        return Spread.of(turns, turn -> server.apply(turn).busy()).median() >= Callers.SATURATED;
    }

    private void describe(String name, Relay relay, int players, List<Trial> trials) {

        report.add(name, relay.name(), Spread.of(trials, Trial::copiesPerCpuSecond));
        report.add(name, relay.name() + "Players", players);
        report.add(name, relay.name() + "Busy", Spread.of(trials, Trial::busy));
        report.add(name, relay.name() + "P50Ms", Spread.of(trials, Trial::p50Ms));
        report.add(name, relay.name() + "DeliveredShare", Spread.of(trials, Trial::deliveredShare));
    }

    /** Climbs until the server falls behind, and then in ever smaller steps. */
    private int fullLoad(Relay relay, Traffic traffic, int first) {
        int carried = first;
        while (keepsUp(relay, traffic, (int) (carried * WIDEST_STEP))) {
            carried = (int) (carried * WIDEST_STEP);
        }
        for (double step = WIDEST_STEP; step > NARROWEST_STEP; ) {
            step = Math.sqrt(step);
            int more = (int) (carried * step);
            carried = keepsUp(relay, traffic, more) ? more : carried;
        }
        return carried;
    }

    /** Tries twice, so that one stall does not end the search. */
    private boolean keepsUp(Relay relay, Traffic traffic, int players) {
        return IntStream.range(0, 2)
                .anyMatch(attempt -> run(relay, traffic, players, STEP_NANOS).keptUp());
    }

    private Trial run(Relay relay, Traffic traffic, int players, long nanos) {
        Trial trial = load.run(relay, traffic, players, nanos);
        System.err.printf(
                "  %-6s %5d players: %,9.0f copies a CPU-second, %3.0f%% busy, %5.1f%% delivered, p50 %.2f ms, p99 %.2f ms%n",
                relay.name(),
                players,
                trial.copiesPerCpuSecond(),
                100 * trial.busy(),
                100 * trial.deliveredShare(),
                trial.p50Ms(),
                trial.p99Ms());
        return trial;
    }
}
