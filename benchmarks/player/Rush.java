package player;

import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Peer;
import java.net.URI;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import measure.Rest;
import measure.Stopwatch;
import measure.Usage;

/**
 * Real agents who all ask for their tickets and join in the same moment. They stand in parties of four, and one is
 * playing once it has had an update from each of the three others.
 */
public record Rush(Rest rest, Usage services) {
    private static final int PARTY = 4;
    private static final double RADIUS = 20;
    private static final int TICKETS_AT_ONCE = 16;
    private static final long UPDATE_MILLIS = 500;
    private static final long PATIENCE_SECONDS = 60;
    private static final JoinOptions OPTIONS = JoinOptions.defaults()
            .withUplinkKbps(1000)
            .withTimeout(Duration.ofSeconds(PATIENCE_SECONDS))
            .withCallbacksOn(Runnable::run);

    public record Run(double joinedSeconds, double playingSeconds, double servicesBusy, double loadBusy) {}

    public Run run(String world, int players) {
        rest.putWorld(world, RADIUS);
        Semaphore backend = new Semaphore(TICKETS_AT_ONCE);
        Queue<Peer> peers = new ConcurrentLinkedQueue<>();
        ExecutorService games = Executors.newCachedThreadPool();
        ScheduledExecutorService frames = Executors.newSingleThreadScheduledExecutor();
        frames.scheduleWithFixedDelay(
                () -> peers.forEach(peer -> peer.publish("state", new byte[100])),
                0,
                UPDATE_MILLIS,
                TimeUnit.MILLISECONDS);

        Stopwatch watch = new Stopwatch(services, Usage.OWN);
        List<CompletableFuture<CompletableFuture<Void>>> joins = IntStream.range(0, players)
                .mapToObj(player ->
                        CompletableFuture.supplyAsync(() -> play(ticket(backend, world, player), player, peers), games))
                .toList();
        List<CompletableFuture<Void>> playing =
                joins.stream().map(CompletableFuture::join).toList();
        double joinedSeconds = watch.seconds();
        playing.forEach(CompletableFuture::join);
        Run run = new Run(joinedSeconds, watch.seconds(), watch.busy(services), watch.busy(Usage.OWN));

        frames.shutdown();
        peers.stream()
                .map(peer -> CompletableFuture.runAsync(peer::close, games))
                .toList()
                .forEach(CompletableFuture::join);
        games.shutdown();
        return run;
    }

    private String ticket(Semaphore backend, String world, int player) {
        backend.acquireUninterruptibly();
        try {
            URI tickets = rest.endpoints().tracker().resolve("/v1/worlds/" + world + "/tickets");
            return rest.call("POST", tickets, Map.of("player", world + "-" + player))
                    .required("ticket")
                    .asString();
        } finally {
            backend.release();
        }
    }

    private static CompletableFuture<Void> play(String ticket, int player, Queue<Peer> peers) {
        Peer peer = Kith.join(ticket, OPTIONS);
        Set<String> heard = new HashSet<>();
        CompletableFuture<Void> playing = new CompletableFuture<>();
        peer.onUpdate(update -> {
            if (heard.add(update.from()) && heard.size() == PARTY - 1) {
                playing.complete(null);
            }
        });
        peer.moveTo(player / PARTY * 5 * RADIUS, player % PARTY);
        peers.add(peer);
        return playing.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }
}
