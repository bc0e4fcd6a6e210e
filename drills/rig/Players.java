import io.kith.agent.AddressSharing;
import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Peer;
import io.kith.agent.PeerStats;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The players of one host, on the public API alone. It obeys each line of JSON on standard input, and then writes the
 * events since the last one to the file that the line names.
 */
public final class Players {
    private static final JsonMapper JSON = JsonMapper.shared();

    /** They step in one by one, because one process does the key agreements of many machines. */
    private static final long ARRIVAL_MILLIS = 250;

    private final List<Peer> peers = new ArrayList<>();
    private final Queue<Event> events = new ConcurrentLinkedQueue<>();
    private ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();

    /** {@code at} is in seconds, on the monotonic clock that all of a machine's processes share. */
    public record Event(double at, String player, String kind, String other, int number, String path) {}

    public static void main(String[] arguments) throws IOException {
        Players players = new Players();
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try {
            for (String line = orders.readLine(); line != null; line = orders.readLine()) {
                players.obey(JSON.readTree(line));
            }
        } catch (RuntimeException e) {
            e.printStackTrace();
        }
        System.exit(1);
    }

    private void obey(JsonNode order) throws IOException {
        switch (order.get("order").asString()) {
            case "join" -> order.get("tickets").forEach(ticket -> join(ticket.asString(), order));
            case "play" -> {
                for (int i = 0; i < peers.size(); i++) {
                    Peer peer = peers.get(i);
                    clock.schedule(() -> play(peer, order), i * ARRIVAL_MILLIS, TimeUnit.MILLISECONDS);
                }
            }
            case "watch" -> peers.forEach(this::watch);
            case "leave" -> leave();
            default -> {}
        }
        List<Event> taken = new ArrayList<>();
        for (Event event = events.poll(); event != null; event = events.poll()) {
            taken.add(event);
        }
        Path file = Path.of(order.get("answer").asString());
        Path draft = Files.writeString(Path.of(file + ".draft"), JSON.writeValueAsString(taken));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private void join(String ticket, JsonNode order) {
        int uplinkKbps = order.get("uplinkKbps").asInt();
        Peer peer = Kith.join(
                ticket,
                (uplinkKbps == 0 ? JoinOptions.defaults() : JoinOptions.defaults().withUplinkKbps(uplinkKbps))
                        .withLendKbps(order.get("lendKbps").asInt())
                        .withAddressSharing(AddressSharing.valueOf(order.get("sharing").asString()))
                        .withTimeout(Duration.ofSeconds(60))
                        .withCallbacksOn(Runnable::run));
        peer.onUpdate(update -> note(
                peer,
                "got",
                update.from(),
                ByteBuffer.wrap(update.payload()).getInt(),
                update.path().name()));
        peer.onEnter(neighbour -> note(peer, "entered", neighbour.player(), 0, ""));
        peer.onLeave(neighbour -> note(peer, "left", neighbour.player(), 0, ""));
        peer.onEnd(cause -> note(peer, "ended", "", 0, ""));
        peers.add(peer);
    }

    private void play(Peer peer, JsonNode order) {
        peer.moveTo(order.get("x").asDouble(), 0);
        clock.scheduleWithFixedDelay(() -> timeTurn(peer), 0, 100, TimeUnit.MILLISECONDS);
        int bytes = order.get("bytes").asInt();
        if (bytes == 0) {
            return;
        }
        String channel = peer.channels().iterator().next();
        AtomicInteger numbers = new AtomicInteger();
        Runnable publish = () -> {
            int number = numbers.getAndIncrement();
            note(peer, "sent", "", number, "");
            peer.publish(channel, ByteBuffer.allocate(bytes).putInt(number).array());
        };
        clock.scheduleWithFixedDelay(publish, 0, 1000 / order.get("hertz").asInt(), TimeUnit.MILLISECONDS);
    }

    private void watch(Peer peer) {
        Runnable look = () -> {
            PeerStats stats = peer.stats();
            note(peer, "estimate", "", stats.uplink().kbps(), "");
            note(peer, "lent", "", (int) stats.lentBytes(), "");
        };
        clock.scheduleWithFixedDelay(look, 0, 50, TimeUnit.MILLISECONDS);
    }

    private void leave() {
        clock.shutdownNow();
        clock = Executors.newSingleThreadScheduledExecutor();
        peers.forEach(peer -> note(peer, "transport", "", 0, peer.transport().name()));
        peers.stream()
                .map(peer -> CompletableFuture.runAsync(peer::close, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        peers.clear();
    }

    /** Asking for figures waits for the agent's thread, and so shows whether that is starved of the processor. */
    private void timeTurn(Peer peer) {
        long askedAt = System.nanoTime();
        peer.stats();
        note(peer, "waited", "", (int) TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - askedAt), "");
    }

    private void note(Peer peer, String kind, String other, int number, String path) {
        events.add(new Event(System.nanoTime() / 1e9, peer.player(), kind, other, number, path));
    }
}
