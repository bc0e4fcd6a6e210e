package io.kith.agent.receiver;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.Path;
import io.kith.agent.mesh.Contact;
import io.kith.protocol.link.ReplayWindow;
import io.kith.protocol.link.Station;
import io.kith.protocol.rpc.StreamKey;
import io.kith.protocol.sealing.RatchetKey;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** One source's stream on one channel, as a receiver holds it. */
final class InboundStream {
    /** An update may overtake its key, or the key be lost once. */
    private static final long KEY_WAIT_NANOS = seconds(1);

    private static final int MOST_AWAITING_KEY = 64;
    /** A rise in the rate counts at once, and a fall over about this long: a voice that has paused keeps its place. */
    private static final long RATE_MEMORY_NANOS = seconds(3);

    private static final long LEAST_MEASURED_NANOS = millis(250);

    final Contact source;
    final int channel;
    /** Another stream of the same source. */
    final @Nullable InboundStream sibling;

    final FlowWatch flow = new FlowWatch();

    private final Station station;
    private final Keyring keys;
    private final ReplayWindow seen = new ReplayWindow();
    private final ArrayDeque<Arrival> awaitingKey = new ArrayDeque<>(0);

    private long bytes;
    private long measuredAt;
    private long countedFrom;
    private long heardAt;
    private double bytesPerSecond;

    record Arrival(SealedUpdate update, Path path, long at) {}

    interface Delivery {
        void deliver(Contact source, SealedUpdate update, byte[] payload, Path path);
    }

    InboundStream(Contact source, int channel, @Nullable InboundStream sibling, Station station, long now) {
        this.sibling = sibling;
        this.measuredAt = now;
        this.countedFrom = now;
        this.source = source;
        this.channel = channel;
        this.station = station;
        this.keys = new Keyring(station.suite());
    }

    /** Takes an authentic update. False if it has come before. */
    boolean accept(Arrival arrival, Delivery delivery) {
        long sequence = seen.expand(arrival.update.sequence());
        if (!seen.isFresh(sequence)) {
            station.drop(Drop.DUPLICATE);
            return false;
        }
        seen.mark(sequence);
        heardAt = arrival.at;
        bytes += Frame.Relayed.bytesOnWire(arrival.update.ciphertext().size());
        if (!open(arrival, delivery)) {
            if (awaitingKey.size() == MOST_AWAITING_KEY) {
                awaitingKey.removeFirst();
                station.drop(Drop.NO_KEY);
            }
            awaitingKey.add(arrival);
        }
        return true;
    }

    boolean isShed() {
        return (source.shed() & 1 << channel) != 0;
    }

    /** What the stream has cost the downlink lately or, while it is shed, what it last did. */
    double measure(long now) {
        if (!isShed()) {
            double weight = (now - measuredAt) / (double) (now - measuredAt + RATE_MEMORY_NANOS);
            // From one arrival to another, so that a steady stream measures the same wherever the reviews fall.
            double latest = bytes * 1e9 / Math.max(heardAt - countedFrom, LEAST_MEASURED_NANOS);
            bytesPerSecond = Math.max(latest, bytesPerSecond + weight * (latest - bytesPerSecond));
        }
        countedFrom = bytes > 0 ? heardAt : now;
        bytes = 0;
        measuredAt = now;
        return bytesPerSecond;
    }

    void addKey(StreamKey key, long now, Delivery delivery) {
        keys.add(key);
        expire(now);
        for (int left = awaitingKey.size(); left > 0; left--) {
            Arrival arrival = awaitingKey.remove();
            if (!open(arrival, delivery)) {
                awaitingKey.add(arrival);
            }
        }
    }

    private void expire(long now) {
        while (!awaitingKey.isEmpty() && now - awaitingKey.getFirst().at > KEY_WAIT_NANOS) {
            awaitingKey.removeFirst();
            station.drop(Drop.NO_KEY);
        }
    }

    private boolean open(Arrival arrival, Delivery delivery) {
        RatchetKey key = keys.find(arrival.update.keyId());
        if (key != null) {
            delivery.deliver(source, arrival.update, key.open(arrival.update), arrival.path);
        }
        return key != null;
    }
}
