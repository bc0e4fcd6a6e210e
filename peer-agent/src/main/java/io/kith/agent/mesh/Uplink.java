package io.kith.agent.mesh;

import com.google.protobuf.ByteString;
import io.kith.agent.mesh.Rank.Kind;
import io.kith.protocol.link.Lanes;
import io.kith.protocol.link.Station;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.Route;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Topic;
import org.jspecify.annotations.Nullable;

/**
 * Takes all that an agent sends, and lets it out as the pacer allows. Within a priority the earliest deadline goes
 * first. A copy's deadline is earlier the longer its path, so that the last receiver gets an update as soon as it can.
 */
public final class Uplink {
    /** As the end of a hold: the frame waits for no company. */
    public static final long NO_HOLD = Nanos.LONG_AGO;

    /** The share of the paced rate that streams may plan on. The rest is for control. */
    private static final double PLANNED_SHARE = 0.985;

    /** Control is a larger share of datagrams than of bytes. */
    private static final double PLANNED_DATAGRAM_SHARE = 0.9;

    /** What streams give up while they would otherwise leave a large message no room. */
    private static final double BULK_SHARE = 0.2;

    private final Station station;
    private final Pacer pacer;
    private final Fallback fallback;
    private final Backlog backlog;
    private final Packer packer;
    private final Upkeep upkeep;
    private double plannable;
    private int reserved;
    private boolean lending = true;
    private long lentUntil = Nanos.NEVER;
    private long lentAt = Nanos.LONG_AGO;

    Uplink(Station station, Pacer pacer, Fallback fallback) {
        this.station = station;
        this.pacer = pacer;
        this.fallback = fallback;
        this.backlog = new Backlog(station, pacer);
        this.packer = new Packer(station, backlog);
        this.upkeep = new Upkeep(pacer, fallback, backlog, packer);
        this.plannable = PLANNED_SHARE * pacer.bytesPerSecond();
    }

    /** Queues a frame at priority 0, with no hold. */
    public boolean send(Remote to, Frame frame, long deadline) {
        return send(to, frame, deadline, 0, NO_HOLD);
    }

    /**
     * Queues a frame. False if so much is ahead of it that it was dropped. Relayed copies and others' tunnels count as
     * lent, and the rest as the player's own.
     *
     * @param priority higher goes first
     * @param holdUntil how long it may wait for others that go to the same place
     */
    public boolean send(Remote to, Frame frame, long deadline, int priority, long holdUntil) {
        if (frame instanceof Frame.Relayed) {
            if (pacer.now() >= lentUntil) {
                station.drop(Drop.BACKLOG);
                return false;
            }
            lentAt = pacer.now();
        }
        Kind kind = frame instanceof Frame.Relayed || frame instanceof Frame.Tunnel ? Kind.LENT : Kind.OWN;
        return backlog.add(to, frame, backlog.rank(kind, priority), deadline, holdUntil) != null;
    }

    /**
     * Queues an update for the gateway, behind the new route if there is one. A route holds for the updates that follow
     * it, and does not overtake those that are still waiting. False if both were dropped.
     */
    public boolean sendByRoute(
            Remote gateway, @Nullable Route route, Frame.Own update, long deadline, int priority, long holdUntil) {
        Parcel parcel = backlog.add(gateway, update, backlog.rank(Kind.OWN, priority), deadline, holdUntil);
        if (parcel != null) {
            parcel.route = route;
        }
        return parcel != null;
    }

    /**
     * Queues a post: directly where there is a path, and else through a tunnel. Gossip gets what streams leave, and any
     * other post ranks as control. False if it was dropped.
     */
    public boolean post(Contact to, Frame.Post post, long deadline) {
        return post(to, post, post.topic() == Topic.GOSSIP ? backlog.spare : backlog.control, deadline, NO_HOLD);
    }

    /** Queues a post that ranks with the player's own streams of this priority. */
    public boolean post(Contact to, Frame.Post post, long deadline, int priority, long holdUntil) {
        return post(to, post, backlog.rank(Kind.OWN, priority), deadline, holdUntil);
    }

    /** Sends a message reliably on a lane. False, with nothing queued, if the other end is too far behind. */
    public boolean sendReliably(Contact to, int lane, ByteString message, long dueAt) {
        boolean queued = to.connection.lanes().send(lane, message, dueAt);
        watch(to);
        return queued;
    }

    /** Sends a control message reliably: with the next datagram that goes there, and by {@code dueAt} in any case. */
    public void tell(Remote to, Control.Builder control, long dueAt) {
        if (!to.connection.tell(control.build(), dueAt)) {
            station.drop(Drop.BACKLOG);
        }
        watch(to);
    }

    /** What streams may plan on, the player's own and those that it relays. */
    public int plannableBytesPerSecond() {
        double left = Math.max(plannable / 2, plannable - reserved);
        return (int) (upkeep.bulkNeedsRoom(pacer.now()) ? (1 - BULK_SHARE) * left : left);
    }

    /** Keeps this much, up to half of the line, out of the streams' plans: a room has more to say than a world. */
    public void reserve(int bytesPerSecond) {
        reserved = bytesPerSecond;
    }

    /** The datagrams that streams may plan on. Copies that share one count once. */
    public int plannableDatagramsPerSecond() {
        return (int) (PLANNED_DATAGRAM_SHARE * pacer.datagramsPerSecond());
    }

    /** The most that the line allows to be lent now. */
    public int lendableBytesPerSecond() {
        return lending ? plannableBytesPerSecond() : 0;
    }

    /** Makes streams plan for a line of this size, whatever the pacer lets out. */
    public void planFor(int uplinkBytesPerSecond) {
        plannable = PLANNED_SHARE * Pacer.bytesPerSecond(uplinkBytesPerSecond);
    }

    /** Nothing more is lendable, and from {@code graceEndsAt} relayed copies are refused, lease or no lease. */
    public void stopLending(long graceEndsAt) {
        lending = false;
        lentUntil = graceEndsAt;
    }

    public void resumeLending() {
        lending = true;
        lentUntil = Nanos.NEVER;
    }

    /** The most that the player's own copies have lately waited here, beyond what they do while they fit the line. */
    public long ownDelayNanos() {
        return backlog.ownDelayNanos();
    }

    /** When a relayed copy was last taken. */
    public long lentAt() {
        return lentAt;
    }

    /** Whether nothing waits, and the pacer would let a datagram out. */
    public boolean hasRoom() {
        return backlog.next() == null && pacer.isOpen();
    }

    /** Call after anything that may have given the connection something to send. */
    public void watch(Remote remote) {
        upkeep.watch(remote);
    }

    public long dueAt() {
        if (backlog.isEmpty()) {
            return upkeep.dueAt();
        }
        return backlog.next() != null ? pacer.reopensAt() : Math.min(upkeep.dueAt(), backlog.heldUntil());
    }

    /** Sends as much as the pacer allows. */
    public void flush(long now) {
        for (upkeep.wake(now); !backlog.isEmpty(); upkeep.wake(now)) {
            backlog.admit(now);
            Parcel turn = pacer.isOpen() ? backlog.next() : null;
            if (turn == null || (turn.rank.kind == Kind.SPARE && !pacer.isIdle())) {
                return;
            }
            serve(turn, now);
        }
    }

    void close(Remote remote) {
        remote.closed = true;
        remote.alarm.cancel();
        packer.discard(remote);
    }

    private boolean post(Contact to, Frame.Post post, Rank rank, long deadline, long holdUntil) {
        if (to.isReachable()) {
            return backlog.add(to, post, rank, deadline, holdUntil) != null;
        }
        Remote via = fallback.tunnelTo(to);
        if (via == null) {
            station.drop(Drop.NO_PATH);
            return false;
        }
        Frame tunnel = new Frame.Tunnel(to.member(), to.connection.packForTunnel(post));
        return backlog.add(via, tunnel, rank, deadline, holdUntil) != null;
    }

    private void serve(Parcel turn, long now) {
        if (turn.frame == null) {
            upkeep.serve(turn, now);
            return;
        }
        Lanes lanes = turn.to.connection.lanes();
        if (lanes.dueAt() <= now) {
            upkeep.divert(turn.to, turn.deadline, now);
        }
        packer.send(turn.to, turn.rank, now);
        if (lanes.dueAt() != Nanos.NEVER) {
            watch(turn.to);
        }
    }
}
