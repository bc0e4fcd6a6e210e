import io.kith.agent.Kith;
import io.kith.agent.Peer;
import io.kith.cli.crowd.Backend;
import io.kith.cli.platform.Platform;
import io.kith.cli.platform.Reach;
import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.workload.Workload;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import measure.Report;
import measure.Server;
import measure.Spread;
import org.springframework.util.FileSystemUtils;
import player.Game;
import tools.jackson.databind.json.JsonMapper;

/** What the agent costs a game with 30 neighbours, each sending 1,000 bytes at 20 Hz. Arguments: [--json] */
public final class Agent {
    private static final String CASE = "neighbours";
    private static final String WORLD = "circle";
    private static final double RADIUS = 100;

    private Agent() {}

    public static void main(String[] args) throws IOException {
        Report report = new Report(args, List.of(CASE));
        Path folder = Files.createTempDirectory("kith-benchmark-");
        List<Game.Run> runs;
        try (Platform platform = new Platform(folder)) {
            Map<String, Object> silence = Map.of("logging.level.root", "off", "logging.level.io.kith", "off");
            Backend backend = new Backend(platform.start(0, Reach.LOOPBACK, silence));
            Workload rules = Workload.builder()
                    .radius(RADIUS)
                    .updateBytes(Game.BYTES)
                    .updatesPerSecond(Game.HERTZ)
                    .build();
            backend.putWorld(WORLD, rules, Sharing.SHARING_ANYONE);
            surround(backend);
            runs = play(backend.ticket(WORLD, "game"));
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
        Spread heard = Spread.of(runs, Game.Run::heardShare);
        report.add(CASE, "publishP50Micros", Spread.of(runs, Game.Run::publishP50Micros));
        report.add(CASE, "publishP99Micros", Spread.of(runs, Game.Run::publishP99Micros));
        report.add(CASE, "coreShare", Spread.of(runs, Game.Run::coreShare));
        report.add(CASE, "liveHeapMiB", Spread.of(runs, Game.Run::liveHeapMiB));
        report.add(CASE, "heardShare", heard);
        report.check(
                CASE,
                "fullyLoaded",
                heard.least() >= 0.99 && runs.stream().allMatch(run -> run.direct() == Game.NEIGHBOURS));
        report.finish();
    }

    /** Stands the neighbours in a wide circle round the game, so that they hear few of each other and cost little. */
    private static void surround(Backend backend) throws IOException {
        var clock = Executors.newSingleThreadScheduledExecutor();
        byte[] payload = new byte[Game.BYTES];
        long periodNanos = TimeUnit.SECONDS.toNanos(1) / Game.HERTZ;
        long startedAt = System.nanoTime();
        for (int i = 0; i < Game.NEIGHBOURS; i++) {
            Peer neighbour = Kith.join(backend.ticket(WORLD, "neighbour-" + i), Game.FIBRE);
            double angle = 2 * Math.PI * i / Game.NEIGHBOURS;
            neighbour.moveTo(0.95 * RADIUS * Math.cos(angle), 0.95 * RADIUS * Math.sin(angle));
            // Evenly out of step, so that each update wakes the game's agent.
            long phase = Math.floorMod(startedAt + periodNanos * i / Game.NEIGHBOURS - System.nanoTime(), periodNanos);
            clock.scheduleAtFixedRate(
                    () -> neighbour.publish(Game.CHANNEL, payload), phase, periodNanos, TimeUnit.NANOSECONDS);
        }
    }

    /** The game's JVM has the default options, and every core. */
    private static List<Game.Run> play(String ticket) throws IOException {
        Process game = new ProcessBuilder(Server.java(Game.class, List.of()))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (Writer in = game.outputWriter()) {
            in.write(ticket + "\n");
        }
        return List.of(JsonMapper.shared().readValue(game.getInputStream(), Game.Run[].class));
    }
}
