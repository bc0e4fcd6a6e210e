package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Remote;
import io.kith.protocol.rpc.room.Pulse;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Topic;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;

/** Asks members whether they are there, repeats the question until it is answered or given up, and answers theirs. */
final class Pulses {
    static final long WATCH_NANOS = seconds(1);

    private static final long RETRY_NANOS = millis(90);

    private static final int TRIES = 5;

    /** What each member adds to the pause between the tries of a question that is not urgent. */
    private static final long CROWD_NANOS = millis(3);

    /** For this long without a pulse, a member's updates and messages are proof enough. */
    private static final long BUSY_NANOS = seconds(4);

    /** For a way round, and for trying another. */
    private static final long DETOUR_NANOS = millis(300);

    /** Pulses in a row that came only the way round, after which the direct path must prove itself again. */
    private static final int BROKEN_AFTER = 3;

    private static final long ALARM_NANOS = millis(200);
    private static final long LONGEST_ROUND_TRIP_NANOS = seconds(1);

    /** A newcomer has a whole roll to fetch before it can answer. */
    private static final long GRACE_NANOS = seconds(4);

    /** Ahead of everything else that waits for the uplink. */
    private static final long LEAD_NANOS = seconds(5);

    private final Mesh mesh;
    private final Fellows fellows;
    private final Table table;
    private final Detours detours;
    private final Function<Fellow, Pulse.Builder> status;
    private final Set<Fellow> asking = new LinkedHashSet<>();
    private int serial;
    private int doubted;

    /** @param status what this member has to say of itself to that one */
    Pulses(Mesh mesh, Fellows fellows, Table table, Detours detours, Function<Fellow, Pulse.Builder> status) {
        this.mesh = mesh;
        this.fellows = fellows;
        this.table = table;
        this.detours = detours;
        this.status = status;
    }

    /** Keeps asking until it answers, or has been silent for long enough to count as such. */
    void ask(Fellow fellow, long now) {
        ask(fellow, true, now);
    }

    /** For what can wait. In a large room, quick repeats from everyone would keep a busy member from answering any. */
    void askGently(Fellow fellow, long now) {
        ask(fellow, false, now);
    }

    /** For news of this member's own, which a question that is already on its way does not carry. */
    void askAfresh(Fellow fellow, long now) {
        fellow.askedAt = Nanos.NEVER;
        askGently(fellow, now);
    }

    void ask(Fellow fellow, boolean urgent, long now) {
        if ((fellow.askedAt == Nanos.NEVER || (urgent && !fellow.urgent)) && !fellow.isGone()) {
            fellow.urgent = urgent;
            asking.add(fellow);
            fellow.askedAt = now;
            fellow.pingAt = now + Math.min(roundTripNanos(fellow), 2 * RETRY_NANOS) + retryNanos(fellow) / 2;
            send(fellow, true, fellow.roundInARow > 0, now);
        }
    }

    /** Asks those of a roll who have not been heard since that time, and have not just failed to answer. */
    void callRoll(Roll roll, long since, long now) {
        callRoll(roll, since, false, now);
    }

    void callRoll(Roll roll, long since, boolean urgent, long now) {
        for (Fellow fellow : fellows.in(roll)) {
            if (fellow.heardAt < since && (fellow.silentAt < since || now - fellow.silentAt > WATCH_NANOS)) {
                ask(fellow, urgent, now);
            }
        }
    }

    /** Whether a majority of the roll, this member included, has been heard since that time. */
    boolean hasHeardMajority(Roll roll, long since, int alsoCounting) {
        return roll.isMajority(member -> {
            Fellow fellow = fellows.get(member);
            return member == fellows.self() || member == alsoCounting || (fellow != null && fellow.heardAt >= since);
        });
    }

    void tell(Fellow fellow, long now) {
        send(fellow, false, false, now);
    }

    /** False if it is older than one that has already come, or one too many. */
    boolean onPulse(Fellow from, Pulse pulse, boolean tunnelled, long now) {
        if (from.heardAt != Nanos.LONG_AGO && pulse.getSerial() - from.pulse.getSerial() <= 0) {
            return false;
        }
        if (!from.pulses.take(1, now)) {
            fellows.drop(Drop.RATE_LIMITED);
            return false;
        }
        if (from.silentAt > from.heardAt || from.soughtAt > from.heardAt) {
            fellows.hasten(from, now);
        }
        from.roundInARow = tunnelled && from.contact.isReachable() ? from.roundInARow + 1 : 0;
        if (from.roundInARow >= BROKEN_AFTER) {
            from.contact.connection().path().withdraw();
            fellows.reopen(from, now);
            fellows.hasten(from, now);
        }
        from.pulse = pulse;
        from.heardAt = now;
        // Only an answer shows that our own pulses get through.
        if (!pulse.getWantsReply()) {
            from.answeredAt = now;
            from.askedAt = Nanos.NEVER;
            detours.heard(from.contact);
        }
        from.silentAt = Nanos.LONG_AGO;
        if (pulse.getOverdue()) {
            detours.doubt(from.contact);
        }
        if (pulse.getWantsReply()) {
            send(from, false, tunnelled, now);
        }
        // Messages wait while the direct path is in doubt, so the doubt is settled at once.
        if (from.roundInARow > 0 && from.contact.isReachable()) {
            askGently(from, now);
        }
        return true;
    }

    /** This process has stood still, so the silence was its own. */
    void forgive(long now) {
        for (Fellow fellow : asking) {
            fellow.askedAt = fellow.askedAt == Nanos.NEVER ? Nanos.NEVER : now;
        }
    }

    void tick(long now) {
        if (!asking.isEmpty()) {
            asking.forEach(fellow -> pursue(fellow, now));
            asking.removeIf(fellow -> fellow.askedAt == Nanos.NEVER);
        }
    }

    /** The host that this member's pulses call into doubt, or 0. */
    void setDoubted(int doubted) {
        this.doubted = doubted;
    }

    private void pursue(Fellow fellow, long now) {
        if (fellow.askedAt == Nanos.NEVER || fellow.isGone()) {
            fellow.askedAt = Nanos.NEVER;
        } else if (now - fellow.askedAt > TRIES * retryNanos(fellow) + roundTripNanos(fellow)) {
            boolean heard = fellow.heardAt > fellow.askedAt || isBusy(fellow, now);
            fellow.askedAt = Nanos.NEVER;
            boolean newcomer = fellow.heardAt == Nanos.LONG_AGO && now - fellow.metAt < GRACE_NANOS;
            fellow.silentAt = newcomer || heard ? Nanos.LONG_AGO : now;
        } else if (now >= fellow.pingAt) {
            fellow.pingAt = now + retryNanos(fellow);
            send(fellow, true, !isBusy(fellow, now), now);
        }
    }

    /** Asks one who is lost, once. */
    void seek(Fellow fellow, long now) {
        fellow.soughtAt = now;
        fellow.soughtBlindly = !fellow.contact.isReachable();
        fellows.reopen(fellow, now);
        send(fellow, true, false, now);
    }

    /** @param alsoRound the direct path is in doubt, so a copy takes a detour */
    private void send(Fellow to, boolean wantsReply, boolean alsoRound, long now) {
        Frame.Post post = new Frame.Post(
                Topic.ROOM,
                status.apply(to)
                        .setSerial(++serial)
                        .setWantsReply(wantsReply)
                        .setUrgent(wantsReply && to.urgent)
                        .setOverdue(wantsReply && to.askedAt != Nanos.NEVER && now - to.askedAt > roundTripNanos(to))
                        .setDoubts(doubted)
                        .build()
                        .toByteString());
        long deadline = now - (!wantsReply && to.pulse.getUrgent() ? 2 * LEAD_NANOS : LEAD_NANOS);
        mesh.uplink().post(to.contact, post, deadline);
        Remote via = alsoRound && to.contact.isReachable() ? detours.round(to.contact) : null;
        if (via != null) {
            mesh.uplink()
                    .send(
                            via,
                            new Frame.Tunnel(
                                    to.member(), to.contact.connection().packForTunnel(post)),
                            deadline);
        }
    }

    private long retryNanos(Fellow fellow) {
        return RETRY_NANOS
                + (fellow.urgent ? 0 : CROWD_NANOS * table.roll().ranked().size());
    }

    private static boolean isBusy(Fellow fellow, long now) {
        return now - fellow.activeAt < ALARM_NANOS + RETRY_NANOS && now - fellow.heardAt < BUSY_NANOS;
    }

    static boolean isLate(Fellow fellow, long now) {
        return fellow.askedAt != Nanos.NEVER
                && fellow.urgent
                && !isBusy(fellow, now)
                && now - fellow.askedAt > ALARM_NANOS + roundTripNanos(fellow);
    }

    private static long roundTripNanos(Fellow fellow) {
        return Math.min(fellow.contact.roundTripNanos(), LONGEST_ROUND_TRIP_NANOS)
                + (fellow.contact.isReachable() ? 0 : DETOUR_NANOS);
    }
}
