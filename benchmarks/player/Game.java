package player;

import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Path;
import io.kith.agent.Peer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import measure.Spread;
import measure.Stopwatch;
import measure.Usage;
import tools.jackson.databind.json.JsonMapper;

/** The least of a game. It reads a ticket from standard input, plays, and writes its {@link Run}s to standard output. */
public final class Game {
    public static final String CHANNEL = "state";
    public static final int BYTES = 1000;
    public static final int HERTZ = 20;
    public static final int NEIGHBOURS = 30;

    /** Enough to send every copy itself, which is the most work that an agent can have with these neighbours. */
    public static final JoinOptions FIBRE = JoinOptions.defaults().withUplinkKbps(50_000);

    private static final Duration WARM_UP = Duration.ofSeconds(60);
    private static final Duration RUN = Duration.ofSeconds(10);

    private final Peer peer;
    private final long liveBytesBeforeJoining;
    private final byte[] payload = new byte[BYTES];
    private final AtomicInteger heard = new AtomicInteger();

    /**
     * @param coreShare the whole process's, its compilers and collector included
     * @param agentCoreShare that of the threads that run Java: the agent's, and the game's own
     * @param liveHeapMiB beyond what the JVM held before the game joined
     * @param heardShare of the updates that its neighbours were to send
     * @param direct how many neighbours it sent to itself
     */
    public record Run(
            double publishP50Micros,
            double publishP99Micros,
            double coreShare,
            double agentCoreShare,
            double liveHeapMiB,
            double heardShare,
            long direct) {}

    private Game(Peer peer, long liveBytesBeforeJoining) {
        this.peer = peer;
        this.liveBytesBeforeJoining = liveBytesBeforeJoining;
        peer.onUpdate(update -> heard.incrementAndGet());
        peer.moveTo(0, 0);
    }

    public static void main(String[] args) throws IOException {
        String ticket = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine();
        List<Run> runs = new ArrayList<>();
        long liveBytes = liveBytes();
        try (Peer peer = Kith.join(ticket, FIBRE)) {
            Game game = new Game(peer, liveBytes);
            game.play(WARM_UP);
            while (runs.size() < Spread.RUNS) {
                runs.add(game.play(RUN));
            }
        }
        JsonMapper.shared().writeValue(System.out, runs);
    }

    private Run play(Duration length) {
        long[] publishNanos = new long[(int) length.toSeconds() * HERTZ];
        Stopwatch watch = new Stopwatch(Usage.OWN);
        long threadsBefore = threadNanos();
        long startedAt = System.nanoTime();
        heard.set(0);
        for (int frame = 0; frame < publishNanos.length; frame++) {
            long calledAt = System.nanoTime();
            if (!peer.publish(CHANNEL, payload)) {
                throw new IllegalStateException("An update was refused");
            }
            publishNanos[frame] = System.nanoTime() - calledAt;
            long nextFrameAt = startedAt + length.toNanos() * (frame + 1) / publishNanos.length;
            while (System.nanoTime() < nextFrameAt) {
                LockSupport.parkNanos(nextFrameAt - System.nanoTime());
            }
        }
        double coreShare = watch.busy(Usage.OWN);
        double agentCoreShare = (threadNanos() - threadsBefore) / 1e9 / watch.seconds();
        double heardShare = (double) heard.get() / (NEIGHBOURS * publishNanos.length);
        Arrays.sort(publishNanos);
        return new Run(
                publishNanos[publishNanos.length / 2] / 1e3,
                publishNanos[publishNanos.length * 99 / 100] / 1e3,
                coreShare,
                agentCoreShare,
                (liveBytes() - liveBytesBeforeJoining) / (double) (1 << 20),
                heardShare,
                peer.receivers(CHANNEL).stream()
                        .filter(receiver -> receiver.path() == Path.DIRECT)
                        .count());
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static long threadNanos() {
        var threads = ManagementFactory.getThreadMXBean();
        return Arrays.stream(threads.getAllThreadIds())
                .map(threads::getThreadCpuTime)
                .sum();
    }
}
