package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.sealing.RatchetKey;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.SealedUpdate;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stream's key, and who holds it. A newcomer gets the next step of a ratchet, so it cannot read what came before,
 * and the others need no message. After a receiver leaves, those who stay get a fresh key; it is handed out first and
 * used later, so no update waits for it.
 */
final class StreamKeys {
    /** Departures within this time share one change of key. */
    private static final long GATHER_NANOS = millis(2900);

    /** With the wait above, under the 5 s for which a former receiver may still read. */
    private static final long HAND_OUT_NANOS = millis(1600);

    /** Spreads a large audience's keys over the hand-out, and leaves time for a lost one to be repeated. */
    private static final int HANDED_EACH_TICK = 12;

    private static final long RIDE_ALONG_NANOS = millis(120);

    private final int channel;
    private final Mesh mesh;
    private final ArrayDeque<Contact> awaitingNext = new ArrayDeque<>();
    private RatchetKey current;
    private boolean currentUsed;
    private @Nullable RatchetKey next;
    private long prepareAt = Nanos.NEVER;
    private long switchAt = Nanos.NEVER;

    StreamKeys(int channel, Mesh mesh) {
        this.channel = channel;
        this.mesh = mesh;
        this.current = RatchetKey.first(mesh.station().suite(), mesh.station().random());
    }

    RatchetKey current() {
        return current;
    }

    SealedUpdate seal(int sequence, int sentMillis, byte[] payload) {
        currentUsed = true;
        return current.seal(channel, sequence, sentMillis, payload);
    }

    /** Seals under the key that the next newcomers will get. It is for an update that nobody else is sent. */
    SealedUpdate sealForNewcomers(int sequence, int sentMillis, byte[] payload) {
        step();
        return current.seal(channel, sequence, sentMillis, payload);
    }

    void admit(Contact receiver, long now) {
        step();
        if (current.stepsLeft() < RatchetKey.STEPS / 2 && next == null) {
            prepareAt = Math.min(prepareAt, now);
        }
        give(receiver, current, now);
        if (next != null) {
            give(receiver, next, now);
        }
    }

    void dismiss(Contact receiver, long now) {
        awaitingNext.remove(receiver);
        prepareAt = Math.min(prepareAt, now + GATHER_NANOS);
    }

    boolean isChanging() {
        return !awaitingNext.isEmpty();
    }

    void tick(List<Recipient> audience, long now) {
        if (next == null && now >= prepareAt) {
            next = current.nextGeneration(mesh.station().random());
            prepareAt = Nanos.NEVER;
            switchAt = now + HAND_OUT_NANOS;
            audience.forEach(recipient -> awaitingNext.add(recipient.contact()));
        }
        if (next == null) {
            return;
        }
        boolean switching = now >= switchAt;
        for (int handed = 0; !awaitingNext.isEmpty() && (switching || handed < HANDED_EACH_TICK); handed++) {
            give(awaitingNext.remove(), next, now + RIDE_ALONG_NANOS);
        }
        if (switching) {
            current = next;
            currentUsed = false;
            next = null;
        }
    }

    private void step() {
        if (currentUsed && current.stepsLeft() > 0) {
            current = current.advanceTo(current.id() + 1);
            currentUsed = false;
        }
    }

    private void give(Contact receiver, RatchetKey key, long dueAt) {
        mesh.uplink().tell(receiver, Control.newBuilder().setKey(key.message(channel)), dueAt);
    }
}
