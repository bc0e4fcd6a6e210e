package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.millis;

import com.google.protobuf.ByteString;
import io.kith.agent.mesh.Rank.Kind;
import io.kith.protocol.link.Connection;
import io.kith.protocol.link.Station;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.Route;
import io.kith.protocol.time.Alarms;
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

    /** Keys, leases and probes are small, and paths wait on them. */
    private static final long CONTROL_LEAD_NANOS = millis(300);

    /** Past this many at once, control is spread out, so that meeting a crowd does not stall the stream. */
    private static final int CONTROL_BURST = 40;

    private static final int CONTROL_SPACING_BYTES = 500;

    /** A crowd's keys and first update take a few datagrams, and its probes many. The few go first. */
    private static final long TUNNEL_LAG_NANOS = millis(40);

    private static final long PROBE_LAG_NANOS = millis(100);

    private static final long NO_ROUTE_RETRY_NANOS = millis(100);

    private final Station station;
    private final Pacer pacer;
    private final Fallback fallback;
    private final Backlog backlog;
    private final Packer packer;
    private final Alarms<Remote> alarms = new Alarms<>();

    Uplink(Station station, Pacer pacer, Fallback fallback) {
        this.station = station;
        this.pacer = pacer;
        this.fallback = fallback;
        this.backlog = new Backlog(pacer);
        this.packer = new Packer(station, backlog);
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
        Kind kind = frame instanceof Frame.Relayed || frame instanceof Frame.Tunnel ? Kind.LENT : Kind.OWN;
        return queue(to, frame, backlog.rank(kind, priority), deadline, holdUntil) != null;
    }

    /** Queues an update for the gateway at priority 0, with no hold. */
    public boolean sendByRoute(Remote gateway, @Nullable Route route, Frame.Own update, long deadline) {
        return sendByRoute(gateway, route, update, deadline, 0, NO_HOLD);
    }

    /**
     * Queues an update for the gateway, behind the new route if there is one. A route holds for the updates that follow
     * it, and does not overtake those that are still waiting. False if both were dropped.
     */
    public boolean sendByRoute(
            Remote gateway, @Nullable Route route, Frame.Own update, long deadline, int priority, long holdUntil) {
        Parcel parcel = queue(gateway, update, backlog.rank(Kind.OWN, priority), deadline, holdUntil);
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
        return (int) (PLANNED_SHARE * pacer.bytesPerSecond());
    }

    /** The datagrams that streams may plan on. Copies that share one count once. */
    public int plannableDatagramsPerSecond() {
        return (int) (PLANNED_DATAGRAM_SHARE * pacer.datagramsPerSecond());
    }

    /** The most that the line allows to be lent now. */
    public int lendableBytesPerSecond() {
        return plannableBytesPerSecond();
    }

    /** Call after anything that may have given the connection something to send. */
    public void watch(Remote remote) {
        if (!remote.closed) {
            Connection connection = remote.connection;
            alarms.set(
                    remote.alarm,
                    Math.min(connection.probeDueAt(), connection.lanes().dueAt()));
        }
    }

    public long dueAt() {
        if (backlog.isEmpty()) {
            return alarms.next();
        }
        return backlog.next() != null ? pacer.reopensAt() : Math.min(alarms.next(), backlog.heldUntil());
    }

    /** Sends as much as the pacer allows. */
    public void flush(long now) {
        for (Remote due = alarms.poll(now); due != null; due = alarms.poll(now)) {
            long spacing = pacer.nanosFor(CONTROL_SPACING_BYTES) * Math.max(0, backlog.control.size() - CONTROL_BURST);
            awaitControlTurn(due, now - CONTROL_LEAD_NANOS + spacing);
        }
        while (!backlog.isEmpty()) {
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
            return queue(to, post, rank, deadline, holdUntil) != null;
        }
        Remote via = fallback.tunnelTo(to);
        if (via == null) {
            station.drop(Drop.NO_PATH);
            return false;
        }
        Frame tunnel = new Frame.Tunnel(to.member(), to.connection.packForTunnel(post));
        return queue(via, tunnel, rank, deadline, holdUntil) != null;
    }

    private @Nullable Parcel queue(Remote to, Frame frame, Rank rank, long deadline, long holdUntil) {
        Parcel parcel = to.closed ? null : backlog.add(to, frame, rank, deadline, holdUntil);
        if (parcel == null) {
            station.drop(to.closed ? Drop.NO_PATH : Drop.BACKLOG);
        }
        return parcel;
    }

    private void serve(Parcel turn, long now) {
        Remote remote = turn.to;
        if (turn.frame == null) {
            backlog.remove(turn);
            remote.awaitsControlTurn = false;
            if (!remote.closed) {
                serveControl(remote, turn.deadline, now);
            }
            return;
        }
        if (remote.connection.lanes().dueAt() <= now) {
            tunnelIfNeeded(remote, turn.deadline, now);
        }
        packer.send(remote, turn.rank, now);
        if (remote.connection.lanes().dueAt() != Nanos.NEVER) {
            watch(remote);
        }
    }

    private void serveControl(Remote remote, long deadline, long now) {
        Connection connection = remote.connection;
        if (connection.lanes().dueAt() <= now && tunnelIfNeeded(remote, deadline + TUNNEL_LAG_NANOS, now)) {
            if (connection.probeDueAt() <= now && connection.lanes().dueAt() > now) {
                awaitControlTurn(remote, deadline + PROBE_LAG_NANOS);
                return;
            }
        }
        if (connection.probeDueAt() <= now) {
            connection.probe(now);
        }
        if (connection.lanes().dueAt() <= now) {
            packer.send(remote, backlog.control, now);
        }
        if (connection.lanes().dueAt() > now) {
            watch(remote);
        } else if (remote.isReachable() || (remote instanceof Contact contact && fallback.tunnelTo(contact) != null)) {
            awaitControlTurn(remote, now);
        } else {
            alarms.set(remote.alarm, now + NO_ROUTE_RETRY_NANOS);
        }
    }

    /** Lanes go round by the gateway while the direct path is missing, or seems broken from either end. */
    private boolean tunnelIfNeeded(Remote remote, long deadline, long now) {
        if (!(remote instanceof Contact contact)
                || (contact.isReachable()
                        && contact.tunnelledInARow <= 1
                        && !contact.connection.lanes().isStruggling(now))) {
            return false;
        }
        Remote via = fallback.tunnelTo(contact);
        if (via == null) {
            return false;
        }
        ByteString datagram = contact.connection.packForTunnel(now, via.roundTripNanos() + contact.roundTripNanos());
        if (datagram != null) {
            queue(via, new Frame.Tunnel(contact.member(), datagram), backlog.control, deadline, NO_HOLD);
        }
        return true;
    }

    private void awaitControlTurn(Remote remote, long deadline) {
        if (!remote.awaitsControlTurn) {
            remote.awaitsControlTurn = true;
            backlog.addTurn(remote, backlog.control, deadline);
        }
    }
}
