package player;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Path;
import io.kith.agent.Peer;
import io.kith.cli.crowd.Backend;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import measure.Rest;
import measure.Spread;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * A source whose uplink is too small for its receivers, one of whom relays to the rest. The updates are too large to
 * pack, so none waits. What the relay adds is the time from its own callback to the others', for the same update.
 */
public final class Detour {
    public static final int RECEIVERS = 4;
    private static final int WARMING = 15;
    private static final JoinOptions INLINE = Game.FIBRE.withCallbacksOn(Runnable::run);

    private final List<Peer> peers = new ArrayList<>();
    private final Recorder nanos = new Recorder(3);
    private volatile long relayHeardAt;

    /** {@code relayedCopies} counts those of each update; the source has room to send one of the others its own. */
    public record Run(double p50Ms, double p99Ms, double relayedCopies) {}

    private Detour(Rest rest, String world) throws IOException {
        rest.putWorld(world, 1);
        Backend backend = rest.backend();
        peers.add(Kith.join(
                backend.ticket(world, world + "-source"),
                INLINE.withUplinkKbps(512).withLendKbps(0)));
        peers.add(Kith.join(backend.ticket(world, world + "-relay"), INLINE));
        peers.get(1).onUpdate(update -> relayHeardAt = System.nanoTime());
        for (int i = 0; i < RECEIVERS; i++) {
            Peer receiver = Kith.join(backend.ticket(world, world + "-receiver-" + i), INLINE.withLendKbps(0));
            receiver.onUpdate(update -> {
                if (update.path() == Path.RELAYED) {
                    nanos.recordValue(System.nanoTime() - relayHeardAt);
                }
            });
            peers.add(receiver);
        }
        peers.forEach(peer -> peer.moveTo(0, 0));
    }

    /** Many detours at once warm the code up, and then one is timed alone. */
    public static List<Run> measure(Rest rest) throws IOException {
        List<Detour> detours = new ArrayList<>();
        for (int i = 0; i < WARMING; i++) {
            detours.add(new Detour(rest, "warm-" + i));
        }
        play(detours, Duration.ofSeconds(30));
        detours.forEach(Detour::close);
        List<Detour> alone = List.of(new Detour(rest, "timed"));
        play(alone, Duration.ofSeconds(5));
        List<Run> runs = Stream.generate(() -> play(alone, Duration.ofSeconds(8)))
                .limit(Spread.RUNS)
                .toList();
        alone.forEach(Detour::close);
        return runs;
    }

    private static Run play(List<Detour> detours, Duration length) {
        long updates = length.toSeconds() * Game.HERTZ;
        for (long update = 0; update < updates; update++) {
            detours.forEach(detour -> detour.peers.get(0).publish(Game.CHANNEL, new byte[Game.BYTES]));
            LockSupport.parkNanos(seconds(1) / Game.HERTZ);
        }
        Histogram added = detours.get(0).nanos.getIntervalHistogram();
        return new Run(
                added.getValueAtPercentile(50) / 1e6,
                added.getValueAtPercentile(99) / 1e6,
                (double) added.getTotalCount() / updates);
    }

    private void close() {
        peers.forEach(Peer::close);
    }
}
