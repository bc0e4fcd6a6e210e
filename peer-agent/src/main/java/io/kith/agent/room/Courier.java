package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.mesh.Uplink;
import io.kith.protocol.rpc.room.RollChange;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.rpc.room.WantRoll;
import io.kith.protocol.time.Nanos;
import java.util.HashMap;
import java.util.Map;

/** Takes the host's rolls to the members, each as a change from one that it holds, and says when there is room for another. */
final class Courier {
    /** Each roll costs a datagram for each member. Changes wait, and go together, to hold that to this share. */
    private static final double UPLINK_SHARE = 0.4;

    /** Bytes a second for each member, where that is more. It comes out of what the host keeps from its streams. */
    private static final int LEAST_RATE = 450;

    private static final int DATAGRAM_COST = 80;
    private static final long LONGEST_WAIT_NANOS = millis(800);

    /** A member that still names another roll this long after it was sent the latest has missed something. */
    private static final long BEHIND_NANOS = seconds(1);

    private final Fellows fellows;
    private final Table table;
    private final Uplink uplink;
    private final Map<Integer, Long> sentAt = new HashMap<>();
    private final long tookOverAt;
    private long publishedAt = Nanos.LONG_AGO;
    private long sentBytes;

    Courier(Fellows fellows, Table table, Uplink uplink, long now) {
        this.fellows = fellows;
        this.table = table;
        this.uplink = uplink;
        this.tookOverAt = now;
    }

    /** Whether the last roll has been paid for. */
    boolean isFree(long now) {
        double rate = Math.max(
                UPLINK_SHARE * uplink.plannableBytesPerSecond(),
                LEAST_RATE * table.roll().ranked().size());
        return now - publishedAt >= Math.min((double) LONGEST_WAIT_NANOS, seconds(sentBytes) / rate);
    }

    void onPublished(long now) {
        publishedAt = now;
        sentBytes = 0;
        sentAt.keySet().removeIf(member -> table.roll().entry(member) == null);
    }

    void onPulse(Fellow from, long now) {
        boolean behind = from.follows(fellows.self(), now)
                && from.knows.id() == table.roll().id()
                && from.pulse.getRoll() != table.roll().id();
        if (behind
                && now - lastSentAt(from) > BEHIND_NANOS
                && from.contact.connection().lanes().isIdle()) {
            onWantRoll(from, WantRoll.getDefaultInstance(), now);
        }
    }

    void onWantRoll(Fellow from, WantRoll want, long now) {
        if (table.roll().isPresent(from.member())
                && want.getCardsCount() <= RoomLimits.LINES
                && from.requests.take(1, now)) {
            send(
                    from,
                    table.roll()
                            .changeFrom(
                                    Roll.EMPTY, profile -> !want.getCardsList().contains(profile.id())),
                    now);
        }
    }

    /** A newcomer has its first roll from the member who let it in, and gets later ones once it has called. */
    void sendChanges(long now) {
        Roll roll = table.roll();
        for (Fellow fellow : fellows.all()) {
            if (fellow.knows.id() == roll.id() || fellow.isGone() || !roll.isPresent(fellow.member())) {
                continue;
            }
            boolean newcomer = fellow.pulse.getRoll() == 0 && fellow.seatedAt >= tookOverAt;
            if (!newcomer) {
                boolean wasAway = fellow.seatedAt > lastSentAt(fellow);
                RollChange change = roll.changeFrom(wasAway ? fellow.shared : fellow.knows, fellow.knows::holds);
                send(fellow, change.toBuilder().setAfterAbsence(wasAway).build(), now);
            }
        }
    }

    private long lastSentAt(Fellow fellow) {
        return sentAt.getOrDefault(fellow.member(), tookOverAt);
    }

    private void send(Fellow to, RollChange change, long now) {
        to.knows = table.roll();
        sentBytes += DATAGRAM_COST + change.getSerializedSize();
        sentAt.put(to.member(), now);
        fellows.send(to, RoomMessage.newBuilder().setRoll(change), now);
    }
}
