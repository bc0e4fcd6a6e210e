package io.kith.agent.receiver;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.Path;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.StreamRate;
import io.kith.protocol.link.ReplayWindow;
import io.kith.protocol.link.Station;
import io.kith.protocol.rpc.StreamKey;
import io.kith.protocol.sealing.RatchetKey;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.SealedUpdate;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** One source's stream on one channel, as a receiver holds it. */
final class InboundStream implements Contact.Inbound {
    /** An update may overtake its key, or the key be lost once. */
    private static final long KEY_WAIT_NANOS = seconds(1);

    private static final int MOST_AWAITING_KEY = 64;

    final Contact source;
    final int channel;
    /** Another stream of the same source. */
    final @Nullable InboundStream sibling;

    /** By the source's clock, which no queue on the way disturbs. Silence and shedding leave it as it was. */
    final StreamRate rate = new StreamRate();

    final FlowWatch flow = new FlowWatch();

    private final Station station;
    private final Keyring keys;
    private final ReplayWindow seen = new ReplayWindow();
    private final ArrayDeque<Arrival> awaitingKey = new ArrayDeque<>(0);

    private record Arrival(SealedUpdate update, Path path, long at) {}

    interface Delivery {
        void deliver(Contact source, SealedUpdate update, RatchetKey key, Path path);
    }

    InboundStream(Contact source, int channel, @Nullable InboundStream sibling, Station station) {
        this.sibling = sibling;
        this.source = source;
        this.channel = channel;
        this.station = station;
        this.keys = new Keyring(station.suite());
    }

    /** Takes an authentic update. False if it has come before. */
    boolean accept(SealedUpdate update, Path path, long now, Delivery delivery) {
        long sequence = seen.expand(update.sequence());
        if (!seen.isFresh(sequence)) {
            station.drop(Drop.DUPLICATE);
            return false;
        }
        seen.mark(sequence);
        rate.record(update.ciphertext().size(), millis(update.sentMillis()));
        if (!open(update, path, now, delivery)) {
            if (awaitingKey.size() == MOST_AWAITING_KEY) {
                awaitingKey.removeFirst();
                station.drop(Drop.NO_KEY);
            }
            awaitingKey.add(new Arrival(update.kept(), path, now));
        }
        return true;
    }

    boolean isShed() {
        return (source.shed() & 1 << channel) != 0;
    }

    void addKey(StreamKey key, long now, Delivery delivery) {
        keys.add(key);
        expire(now);
        for (int left = awaitingKey.size(); left > 0; left--) {
            Arrival arrival = awaitingKey.remove();
            if (!open(arrival.update, arrival.path, now, delivery)) {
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

    private boolean open(SealedUpdate update, Path path, long now, Delivery delivery) {
        RatchetKey key = keys.find(update.keyId(), now);
        if (key != null) {
            delivery.deliver(source, update, key, path);
        }
        return key != null;
    }
}
