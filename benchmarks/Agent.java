import io.kith.agent.Kith;
import io.kith.agent.Peer;
import io.kith.cli.crowd.Backend;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import measure.Report;
import measure.Rest;
import measure.Server;
import measure.Spread;
import measure.Up;
import player.Detour;
import player.Game;
import tools.jackson.databind.json.JsonMapper;

/** What the agent costs a game, and what a relay adds. Arguments: [neighbours|polled|relay]... [--json] */
public final class Agent {
    private static final String WORLD = "circle";
    private static final double RADIUS = 100;

    private Agent() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Report report = new Report(args, List.of("neighbours", "polled", "relay"));
        Up up = new Up();
        up.startWithTls(Server.Cores.BOTH);
        Rest rest = up.rest();
        if (report.cases().contains("relay")) {
            List<Detour.Run> runs = Detour.measure(rest);
            report.add("relay", "addedP50Ms", Spread.of(runs, Detour.Run::p50Ms));
            report.add("relay", "addedP99Ms", Spread.of(runs, Detour.Run::p99Ms));
            Spread copies = Spread.of(runs, Detour.Run::relayedCopies);
            report.add("relay", "relayedCopies", copies);
            report.check("relay", "relayed", copies.least() >= 0.99 * (Detour.RECEIVERS - 1));
        }
        List<String> games =
                report.cases().stream().filter(name -> !name.equals("relay")).toList();
        if (!games.isEmpty()) {
            rest.putWorld(WORLD, RADIUS);
            Server.leaveTheirCore();
            surround(rest.backend());
        }
        for (String name : games) {
            describe(play(rest.backend().ticket(WORLD, name), name), name, report);
        }
        report.finish();
    }

    private static void describe(Game.Outcome outcome, String name, Report report) {
        List<Game.Run> runs = outcome.runs();
        Spread heard = Spread.of(runs, Game.Run::heardShare);
        report.add(
                name, "publishP50Micros", Spread.of(runs, run -> run.publish().p50()));
        report.add(
                name, "publishP99Micros", Spread.of(runs, run -> run.publish().p99()));
        report.add(
                name, "bareCopyP50Micros", Spread.of(runs, run -> run.bareCopy().p50()));
        report.add(
                name, "bareCopyP99Micros", Spread.of(runs, run -> run.bareCopy().p99()));
        report.add(name, "coreShare", Spread.of(runs, Game.Run::coreShare));
        report.add(name, "agentCoreShare", Spread.of(runs, Game.Run::agentCoreShare));
        report.add(name, "liveHeapMiB", outcome.liveHeapMiB());
        report.add(name, "heardShare", heard);
        report.add(name, "directReceivers", outcome.direct());
        report.check(name, "fullyLoaded", heard.least() >= 0.99 && outcome.direct() == Game.NEIGHBOURS);
    }

    /** The neighbours mute each other, so that they cost little. */
    private static void surround(Backend backend) throws IOException {
        var clock = Executors.newSingleThreadScheduledExecutor();
        byte[] payload = new byte[Game.BYTES];
        long periodNanos = TimeUnit.SECONDS.toNanos(1) / Game.HERTZ;
        long startedAt = System.nanoTime();
        for (int i = 0; i < Game.NEIGHBOURS; i++) {
            Peer neighbour =
                    Kith.join(backend.ticket(WORLD, "neighbour-" + i), Game.FIBRE.withCallbacksOn(Runnable::run));
            for (int other = 0; other < Game.NEIGHBOURS; other++) {
                neighbour.mute("neighbour-" + other, Game.CHANNEL);
            }
            double angle = 2 * Math.PI * i / Game.NEIGHBOURS;
            neighbour.moveTo(0.95 * RADIUS * Math.cos(angle), 0.95 * RADIUS * Math.sin(angle));
            // Evenly out of step, so that each update wakes the game's agent.
            long phase = Math.floorMod(startedAt + periodNanos * i / Game.NEIGHBOURS - System.nanoTime(), periodNanos);
            clock.scheduleAtFixedRate(
                    () -> neighbour.publish(Game.CHANNEL, payload), phase, periodNanos, TimeUnit.NANOSECONDS);
        }
    }

    /** The game's JVM has the default options, and the other core. */
    private static Game.Outcome play(String ticket, String manner) throws IOException {
        Process game = Server.Cores.OWN
                .pin(Stream.concat(Server.java(Game.class, List.of()).stream(), Stream.of(manner))
                        .toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (Writer in = game.outputWriter()) {
            in.write(ticket + "\n");
        }
        String lastLine = game.inputReader().lines().reduce("", (earlier, last) -> last);
        return JsonMapper.shared().readValue(lastLine, Game.Outcome.class);
    }
}
