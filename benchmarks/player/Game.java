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
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import measure.Spread;
import measure.Stopwatch;
import measure.Usage;
import tools.jackson.databind.json.JsonMapper;

/**
 * The least of a game. It reads a ticket from standard input, plays, and writes its {@link Outcome} to standard output.
 * With the argument {@code polled} it polls for its updates in each frame.
 */
public final class Game {
    public static final String CHANNEL = "state";
    public static final int BYTES = 1000;
    public static final int HERTZ = 20;
    public static final int NEIGHBOURS = 30;

    /** Enough to send every copy itself, which is the most work that an agent can have with these neighbours. */
    public static final JoinOptions FIBRE = JoinOptions.defaults().withUplinkKbps(50_000);

    private static final Duration WARM_UP = Duration.ofSeconds(60);
    private static final Duration RUN = Duration.ofSeconds(10);
    private static final long FRAME_NANOS = Duration.ofSeconds(1).toNanos() / HERTZ;

    private final Peer peer;
    private final boolean polled;
    private final byte[] payload = new byte[BYTES];
    private final BareCopy bare = new BareCopy();
    private final AtomicInteger heard = new AtomicInteger();
    private long frameAt = System.nanoTime();

    /**
     * What the game saw.
     *
     * @param liveHeapMiB beyond what the JVM held before the game joined
     * @param direct how many neighbours it sent to itself
     */
    public record Outcome(List<Run> runs, double liveHeapMiB, long direct) {}

    /**
     * Ten seconds of play.
     *
     * @param bareCopy what it takes only to read the clock and copy a payload, as seldom as the game publishes
     * @param coreShare the whole process's, its compilers and collector included
     * @param agentCoreShare that of the threads that run Java: the agent's, and the game's own
     * @param heardShare of the updates that its neighbours were to send
     */
    public record Run(Micros publish, Micros bareCopy, double coreShare, double agentCoreShare, double heardShare) {}

    public record Micros(double p50, double p99) {
        static Micros of(long[] nanos) {
            Arrays.sort(nanos);
            return new Micros(nanos[nanos.length / 2] / 1e3, nanos[nanos.length * 99 / 100] / 1e3);
        }
    }

    /** The least that any {@code publish} must do. */
    private static final class BareCopy {
        final byte[] from = new byte[BYTES];
        final byte[] to = new byte[BYTES];

        @SuppressWarnings("UnusedVariable") // Writing it is the work.
        volatile long at;

        void make() {
            at = System.nanoTime();
            System.arraycopy(from, 0, to, 0, BYTES);
        }
    }

    private Game(Peer peer, boolean polled) {
        this.peer = peer;
        this.polled = polled;
        peer.onUpdate(update -> heard.incrementAndGet());
        peer.moveTo(0, 0);
    }

    public static void main(String[] args) throws IOException {
        String ticket = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine();
        boolean polled = List.of(args).contains("polled");
        long liveBytesBeforeJoining = liveBytes();
        Outcome outcome;
        try (Peer peer = Kith.join(ticket, polled ? FIBRE.withPolling() : FIBRE)) {
            Game game = new Game(peer, polled);
            game.play(WARM_UP);
            outcome = new Outcome(
                    Stream.generate(() -> game.play(RUN)).limit(Spread.RUNS).toList(),
                    (liveBytes() - liveBytesBeforeJoining) / (double) (1 << 20),
                    peer.receivers(CHANNEL).stream()
                            .filter(receiver -> receiver.path() == Path.DIRECT)
                            .count());
        }
        JsonMapper.shared().writeValue(System.out, outcome);
    }

    private Run play(Duration length) {
        int frames = (int) length.toSeconds() * HERTZ;
        long[] publishNanos = new long[frames];
        long[] copyNanos = new long[frames];
        Stopwatch watch = new Stopwatch(Usage.OWN);
        long threadsBefore = threadNanos();
        heard.set(0);
        for (int frame = 0; frame < frames; frame++) {
            frameAt += FRAME_NANOS;
            // Each has a wake-up of its own, or the first would warm the processor up for the second.
            long calledAt = sleepUntil(frameAt - FRAME_NANOS / 2);
            bare.make();
            copyNanos[frame] = System.nanoTime() - calledAt;
            calledAt = sleepUntil(frameAt);
            boolean taken = peer.publish(CHANNEL, payload);
            publishNanos[frame] = System.nanoTime() - calledAt;
            if (!taken) {
                throw new IllegalStateException("An update was refused");
            }
            if (polled) {
                peer.poll();
            }
        }
        double coreShare = watch.busy(Usage.OWN);
        double agentCoreShare = (threadNanos() - threadsBefore) / 1e9 / watch.seconds();
        double heardShare = (double) heard.get() / (NEIGHBOURS * frames);
        return new Run(Micros.of(publishNanos), Micros.of(copyNanos), coreShare, agentCoreShare, heardShare);
    }

    /** Returns the time. */
    private static long sleepUntil(long time) {
        while (System.nanoTime() < time) {
            LockSupport.parkNanos(time - System.nanoTime());
        }
        return System.nanoTime();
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
