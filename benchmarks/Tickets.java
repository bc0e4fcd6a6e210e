import io.kith.tracker.TrackerApplication;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import measure.Callers;
import measure.Deployment;
import measure.Report;
import measure.Rest;
import measure.Server;
import measure.Spread;
import measure.Up;
import measure.Usage;
import player.Rush;

/** Tickets minted each second, and how soon a rush of players is playing. Arguments: [mint|rush]... [--json] */
public final class Tickets {
    private static final int MINTS_AT_ONCE = 16;
    private static final int RUSH = 1000;

    private Tickets() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Report report = new Report(args, List.of("mint", "rush"));
        Deployment deployment = new Deployment();
        Server.leaveTheirCore();
        if (report.cases().contains("mint")) {
            mint(deployment, report);
        }
        if (report.cases().contains("rush")) {
            rush(report);
        }
        report.finish();
    }

    private static void mint(Deployment deployment, Report report) throws IOException {
        Server tracker = deployment.start(TrackerApplication.SERVICE, Server.Cores.OWN, Map.of(), Deployment.CONTAINER);
        Rest rest = deployment.rest;
        rest.putWorld("mint", 20);
        URI tickets = rest.endpoints().tracker().resolve("/v1/worlds/mint/tickets");
        AtomicLong players = new AtomicLong();
        Callers backends = Callers.blocking(
                MINTS_AT_ONCE,
                () -> rest.call("POST", tickets, Map.of("player", "player-" + players.incrementAndGet()))
                        .required("ticket"),
                tracker.usage(),
                deployment.database,
                Usage.OWN);
        List<Callers.Run> runs = backends.measure(Duration.ofSeconds(60), Duration.ofSeconds(3));
        report.add("mint", "ticketsPerSecond", Spread.of(runs, Callers.Run::perSecond));
        Callers.reportLoad(report, "mint", runs);
        tracker.stop();
    }

    /** All four services share one core, and all the players' agents the other. */
    private static void rush(Report report) throws IOException {
        Up up = new Up();
        Server platform = up.startWithTls(Server.Cores.OWN);
        Rush rush = new Rush(up.rest(), platform.usage());
        for (int fifths = 1; fifths <= 3; fifths++) {
            rush.run("warm-up-" + fifths, fifths * RUSH / 5);
        }
        report.add("rush", "firstRushSeconds", Spread.of(List.of(rush.run("first", RUSH)), Rush.Run::playingSeconds));
        List<Rush.Run> runs = IntStream.range(0, Spread.RUNS)
                .mapToObj(run -> rush.run("rush-" + run, RUSH))
                .toList();
        report.add("rush", "allJoinedSeconds", Spread.of(runs, Rush.Run::joinedSeconds));
        report.add("rush", "allPlayingSeconds", Spread.of(runs, Rush.Run::playingSeconds));
        report.add("rush", "servicesBusy", Spread.of(runs, Rush.Run::servicesBusy));
        report.add("rush", "loadBusy", Spread.of(runs, Rush.Run::loadBusy));
    }
}
