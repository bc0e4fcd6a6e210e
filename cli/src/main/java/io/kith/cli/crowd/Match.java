package io.kith.cli.crowd;

import io.kith.agent.JoinException;
import io.kith.protocol.time.Nanos;
import io.kith.simulator.measures.Figures;
import io.kith.simulator.workload.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;

/** One playing of a workload, in real time, in a world that exists already. Each player has a real agent. */
public final class Match {
    private static final int JOINS_AT_ONCE = 4;
    private static final int LEAVES_AT_ONCE = 32;

    /** Frames that fall due this close together are run in one waking. */
    private static final long SHORTEST_SLEEP_NANOS = Nanos.millis(2);

    /** Mints a player's ticket. Several threads call it. */
    public interface Tickets {
        String of(String player) throws IOException;
    }

    private final Tickets tickets;
    private final String namePrefix;
    private final Scoreboard scoreboard;
    private final List<Bot> bots;
    private final ExecutorService joins = Executors.newFixedThreadPool(JOINS_AT_ONCE);
    private final ExecutorService leaves = Executors.newFixedThreadPool(LEAVES_AT_ONCE);
    private final Map<Bot, CompletableFuture<Void>> joined = new HashMap<>();
    private final List<CompletableFuture<Void>> left = new ArrayList<>();

    /** @param namePrefix goes before each of the workload's names, to keep them apart from another match's */
    public Match(Workload workload, String namePrefix, Tickets tickets) {
        this.tickets = tickets;
        this.namePrefix = namePrefix;
        scoreboard = new Scoreboard(workload, namePrefix);
        bots = workload.playing().stream()
                .map(player -> new Bot(player, workload, scoreboard))
                .toList();
    }

    /**
     * Returns once every player has left, and so has sent its last receipts. Those who are there from the start join
     * before the clock runs.
     *
     * @param progress is told the seconds played, on this thread
     */
    public void play(DoubleConsumer progress) throws IOException {
        try {
            bots.stream().filter(bot -> bot.player().connectAt() == 0).forEach(this::join);
            joined.values().forEach(CompletableFuture::join);
            scoreboard.startClock();
            runFrames(progress);
            left.forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            if (e.getCause() instanceof JoinException || e.getCause() instanceof UncheckedIOException) {
                throw new IOException("A player could not join: " + e.getCause().getMessage(), e);
            }
            throw e;
        } finally {
            joins.shutdownNow();
            leaves.shutdownNow();
            bots.forEach(Bot::leave);
        }
    }

    /** Call it once, after {@link #play}, with what the gateways sent meanwhile. */
    public Figures figures(Backend.GatewayTraffic gateway) {
        return scoreboard.finish(gateway);
    }

    /** The game's bytes that reached a callback through a relay, which is what the ledger should have credited. */
    public long relayedBytes() {
        return scoreboard.relayedBytes();
    }

    /** By name, the most that each player sent in any one second, as a share of its uplink. */
    public Map<String, Double> peakUplinkShares() {
        return bots.stream().collect(Collectors.toMap(bot -> bot.player().name(), Bot::peakUplinkShare));
    }

    /** Updates that were never published, and so never owed, because this machine fell behind. */
    public long skippedUpdates() {
        return bots.stream().mapToLong(Bot::skippedUpdates).sum();
    }

    private void runFrames(DoubleConsumer progress) {
        PriorityQueue<Bot> due = new PriorityQueue<>(Comparator.comparingLong(this::dueAt));
        due.addAll(bots);
        while (!due.isEmpty()) {
            Bot bot = due.remove();
            long now = sleepUntil(dueAt(bot));
            progress.accept((now - Workload.START) / 1e9);
            if (!joined.containsKey(bot)) {
                join(bot);
            } else if (bot.nextFrameAt() < bot.player().leaveAt()) {
                bot.runFrame(now);
            } else {
                left.add(joined.get(bot).thenRunAsync(bot::leave, leaves));
                continue;
            }
            due.add(bot);
        }
    }

    private long dueAt(Bot bot) {
        return joined.containsKey(bot) ? bot.nextFrameAt() : bot.player().connectAt();
    }

    private long sleepUntil(long time) {
        long now = scoreboard.now();
        while (now < time) {
            LockSupport.parkNanos(Math.max(time - now, SHORTEST_SLEEP_NANOS));
            now = scoreboard.now();
        }
        return now;
    }

    private void join(Bot bot) {
        joined.put(bot, CompletableFuture.runAsync(() -> bot.join(ticket(bot)), joins));
    }

    private String ticket(Bot bot) {
        try {
            return tickets.of(namePrefix + bot.player().name());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
