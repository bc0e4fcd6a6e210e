import io.kith.tracker.core.Tuning;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import measure.Deployment;
import measure.Report;
import measure.Server;
import measure.Spread;
import measure.Stopwatch;
import measure.Usage;
import org.HdrHistogram.Histogram;
import tracking.Roaming;
import tracking.Routes;
import tracking.Surroundings;
import tracking.Throng;
import tracking.Visitors;

/** How soon news is pushed. Arguments: [thousand|besidePile|fiveThousand|tenThousand|roaming]... [--json] */
public final class Tracker {
    private static final Duration WARM_UP = Duration.ofSeconds(25);

    /** Until pairs are forgotten as fast as they are made, so that the memory has stopped rising. */
    private static final Duration LONG_WARM_UP = Duration.ofNanos(Tuning.NEAR_MEMORY_NANOS);

    private static final Duration SETTLING = Duration.ofSeconds(4);
    private static final Duration RUN = Duration.ofSeconds(8);

    /** With that warm-up. Three of these take in a marking of the whole heap, which comes every minute or two. */
    private static final Duration LONG_RUN = Duration.ofSeconds(30);

    private static final int PILE = 1000;
    private static final int LARGE = 10_000;

    /** About as many as in the paper's crowd. */
    private static final int ROAMERS_NEIGHBOURS = 6;

    private final Report report;
    private final Deployment deployment = new Deployment();
    private final Server server;

    private record Run(double p50Ms, double p99Ms, double busy, double loadBusy, double reports, double pushes) {}

    private Tracker(Report report) throws IOException, InterruptedException {
        this.report = report;
        server = new Surroundings(deployment).startTracker(Server.Cores.OWN, Deployment.CONTAINER);
        Server.leaveTheirCore();
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Report report = new Report(args, List.of("thousand", "besidePile", "fiveThousand", "tenThousand", "roaming"));
        Tracker benchmark = new Tracker(report);
        for (String name : report.cases()) {
            benchmark.measure(
                    name,
                    switch (name) {
                        case "roaming" -> new Roaming(LARGE, ROAMERS_NEIGHBOURS);
                        case "tenThousand" -> Routes.ofThePaper(LARGE);
                        case "fiveThousand" -> Routes.ofThePaper(5000);
                        default -> Routes.ofThePaper(1000);
                    });
        }
        report.finish();
    }

    private void measure(String name, Routes routes) throws InterruptedException {
        boolean large = routes.players() == LARGE;
        try (Throng throng = new Throng(deployment, name, routes);
                Visitors visitors = new Visitors(deployment, throng)) {
            Thread.sleep(large ? LONG_WARM_UP.toMillis() : 0);
            // The load collects now, so that it need not during a run.
            System.gc();
            Thread.sleep((large ? SETTLING : WARM_UP).toMillis());
            List<Run> runs = new ArrayList<>();
            for (int run = 0; run < Spread.RUNS; run++) {
                runs.add(
                        name.equals("besidePile")
                                ? runBesidePile(throng, visitors, run)
                                : run(throng, visitors, large ? LONG_RUN : RUN, () -> {}));
            }
            describe(name, runs, routes.players());
            report.add(name, "movingShare", throng.movingShare());
            report.check(name, "allPlaying", throng.areAllPlaying());
        }
    }

    /** In another world, players who stood far apart all step onto one spot as the run starts, and mill about there. */
    private Run runBesidePile(Throng throng, Visitors visitors, int run) throws InterruptedException {
        try (Throng pile = new Throng(deployment, "pile-" + run, Routes.ofThePaper(PILE))) {
            return run(throng, visitors, RUN, pile::gather);
        }
    }

    private Run run(Throng throng, Visitors visitors, Duration length, Runnable start) throws InterruptedException {
        Throng.Messages before = throng.messages();
        Stopwatch watch = new Stopwatch(server.usage(), Usage.OWN);
        visitors.take();
        start.run();
        Thread.sleep(length.toMillis());
        Histogram nanos = visitors.take();
        Throng.Messages after = throng.messages();
        return new Run(
                nanos.getValueAtPercentile(50) / 1e6,
                nanos.getValueAtPercentile(99) / 1e6,
                watch.busy(server.usage()),
                watch.busy(Usage.OWN),
                (after.reports() - before.reports()) / watch.seconds(),
                (after.pushes() - before.pushes()) / watch.seconds());
    }

    private void describe(String name, List<Run> runs, int players) {
        report.add(name, "pushP50Ms", Spread.of(runs, Run::p50Ms));
        report.add(name, "pushP99Ms", Spread.of(runs, Run::p99Ms));
        report.add(name, "busy", Spread.of(runs, Run::busy));
        report.add(name, "microsForEachPlayerSecond", Spread.of(runs, run -> 1e6 * run.busy / players));
        report.add(name, "reportsPerSecond", Spread.of(runs, Run::reports));
        report.add(name, "pushesPerSecond", Spread.of(runs, Run::pushes));
        report.add(name, "peakMiB", Math.round(server.usage().peakMiB()));
        report.add(name, "loadBusy", Spread.of(runs, Run::loadBusy));
    }
}
