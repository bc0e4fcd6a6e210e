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
import measure.Spread;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * A source whose uplink is too small for its receivers, one of whom relays to the rest. The updates are too large to
 * pack, so none waits. What the relay adds is the time from its own callback to the others', for the same update.
 */
public final class Detour {
    private static final int RECEIVERS = 4;
    private static final JoinOptions INLINE = Game.FIBRE.withCallbacksOn(Runnable::run);

    private final List<Peer> peers = new ArrayList<>();
    private final Recorder nanos = new Recorder(3);
    private volatile long relayHeardAt;

    /** @param relayedShare of the copies that the other receivers were to get */
    public record Run(double p50Ms, double p99Ms, double relayedShare) {}

    private Detour(Backend backend, String world) throws IOException {
        peers.add(Kith.join(
                backend.ticket(world, "source"), INLINE.withUplinkKbps(512).withLendKbps(0)));
        peers.add(Kith.join(backend.ticket(world, "relay"), INLINE));
        peers.get(1).onUpdate(update -> relayHeardAt = System.nanoTime());
        for (int i = 0; i < RECEIVERS; i++) {
            Peer receiver = Kith.join(backend.ticket(world, "receiver-" + i), INLINE.withLendKbps(0));
            receiver.onUpdate(update -> {
                if (update.path() == Path.RELAYED) {
                    nanos.recordValue(System.nanoTime() - relayHeardAt);
                }
            });
            peers.add(receiver);
        }
        peers.forEach(peer -> peer.moveTo(0, 0));
    }

    public static List<Run> measure(Backend backend, String world) throws IOException {
        Detour detour = new Detour(backend, world);
        detour.play(Duration.ofSeconds(20));
        List<Run> runs = Stream.generate(() -> detour.play(Duration.ofSeconds(8)))
                .limit(Spread.RUNS)
                .toList();
        detour.peers.forEach(Peer::close);
        return runs;
    }

    private Run play(Duration length) {
        long updates = length.toSeconds() * Game.HERTZ;
        for (long update = 0; update < updates; update++) {
            peers.get(0).publish(Game.CHANNEL, new byte[Game.BYTES]);
            LockSupport.parkNanos(seconds(1) / Game.HERTZ);
        }
        Histogram added = nanos.getIntervalHistogram();
        return new Run(
                added.getValueAtPercentile(50) / 1e6,
                added.getValueAtPercentile(99) / 1e6,
                (double) added.getTotalCount() / (RECEIVERS * updates));
    }
}
