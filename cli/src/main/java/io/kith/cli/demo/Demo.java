package io.kith.cli.demo;

import io.kith.cli.crowd.Backend;
import io.kith.cli.crowd.Match;
import io.kith.cli.runs.Progress;
import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.workload.Player;
import io.kith.simulator.workload.Uplinks;
import io.kith.simulator.workload.Workload;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.UUID;

/** Plays one workload on a deployment that nobody else uses, and gathers what the services say of it. */
public final class Demo {
    static final String WORLD = "demo";
    private static final String WARM_UP_WORLD = "warm-up";

    /** The gateway copies its counters to its metrics once a second. */
    private static final long METRICS_LAG_MILLIS = 1200;

    private final Backend backend;
    private final PrintWriter err;

    /** Starts the name of everybody who is not one of the workload's players. */
    private final String extra = UUID.randomUUID().toString().substring(0, 8) + "-";

    public Demo(Backend backend, PrintWriter err) {
        this.backend = backend;
        this.err = err;
    }

    /** A short, dense match on every path, so that the figures are not those of code that has yet to be compiled. */
    void warmUp() throws IOException {
        Workload scrum = Workload.builder()
                .crowdSize(16)
                .radius(70)
                .updatesPerSecond(30)
                .uplinks(Uplinks.parse("1500:1,6000:1"))
                .optOutShare(0.1)
                .durationSeconds(3)
                .build();
        backend.putWorld(WARM_UP_WORLD, scrum, Sharing.SHARING_ANYONE);
        new Match(scrum, extra, player -> backend.ticket(WARM_UP_WORLD, player)).play(seconds -> {});
    }

    public DemoResult play(Workload workload, Sharing sharing) throws IOException, InterruptedException {
        List<Player> players = workload.players();
        backend.importFriends(
                workload.friends(),
                person -> person < players.size() ? players.get(person).name() : extra + person);
        backend.putWorld(WORLD, workload, sharing);
        err.println("Playing " + workload.playing().size() + " real agents over UDP");
        Match match = new Match(workload, "", player -> backend.ticket(WORLD, player));
        match.play(new Progress(err, workload.playSeconds())::reached);
        Thread.sleep(METRICS_LAG_MILLIS);
        return new DemoResult(
                workload,
                match.figures(backend.gatewayTraffic(WORLD)),
                match.relayedBytes(),
                backend.lenders().stream()
                        .filter(lender -> !lender.player().startsWith(extra))
                        .toList(),
                match.peakUplinkShares(),
                match.skippedUpdates());
    }
}
