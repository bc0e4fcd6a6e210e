package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.millis;

import com.google.protobuf.ByteString;
import io.kith.protocol.link.Connection;
import io.kith.protocol.link.Station;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.Route;
import io.kith.protocol.time.Alarms;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Decides what leaves next: of all that waits, whatever has the earliest deadline. A copy's deadline is earlier the
 * longer its path, so that the last receiver gets an update as soon as it can. Frames are sealed only as they leave,
 * so those that wait for the same place share a datagram.
 */
public final class Uplink {
    /** The share of the paced rate that streams may plan on. The rest is for control. */
    private static final double PLANNED_SHARE = 0.985;

    /** Keys, leases and probes are small, and paths wait on them. */
    private static final long CONTROL_LEAD_NANOS = millis(300);

    /** Past this many at once, control is spread out, so that meeting a crowd does not stall the stream. */
    private static final int CONTROL_BURST = 40;

    private static final int CONTROL_SPACING_BYTES = 500;

    /** A crowd's keys and first update take a few datagrams, and its probes many. The few go first. */
    private static final long TUNNEL_LAG_NANOS = millis(40);

    private static final long PROBE_LAG_NANOS = millis(100);

    private static final long NO_ROUTE_RETRY_NANOS = millis(100);

    /** The longest queue that a frame joins. Others' copies give way first. */
    private static final long OWN_BACKLOG_NANOS = millis(600);

    private static final long LENT_BACKLOG_NANOS = millis(400);

    private static final int MOST_REROUTED = 64;

    private final Station station;
    private final Pacer pacer;
    private final Fallback fallback;
    private final Alarms<Remote> alarms = new Alarms<>();
    private final List<Remote> queue = new ArrayList<>();
    private int waitingBytes;

    Uplink(Station station, Pacer pacer, Fallback fallback) {
        this.station = station;
        this.pacer = pacer;
        this.fallback = fallback;
    }

    /** Queues a frame. False if the queue is so long that it was dropped. */
    public boolean send(Remote to, Frame frame, long deadline) {
        if (pacer.nanosFor(waitingBytes) > (frame instanceof Frame.Relayed ? LENT_BACKLOG_NANOS : OWN_BACKLOG_NANOS)) {
            station.drop(Drop.BACKLOG);
            return false;
        }
        to.waiting.add(frame);
        waitingBytes += frame.size();
        enqueue(to, deadline);
        return true;
    }

    /**
     * Queues an update for the gateway, behind the new route if there is one. A route holds for the updates that follow
     * it, so it must not overtake those that are still waiting. False if both were dropped.
     */
    public boolean sendByRoute(Remote gateway, @Nullable Route route, Frame.Own update, long deadline) {
        if (gateway.rerouted.size() >= MOST_REROUTED) {
            station.drop(Drop.BACKLOG);
            return false;
        }
        gateway.rerouted.add(new Remote.Rerouted(route, update));
        release(gateway, deadline);
        return true;
    }

    /** Queues a post: directly where there is a path, and else through a tunnel. False if it was dropped. */
    public boolean post(Contact to, Frame.Post post, long deadline) {
        if (to.isReachable()) {
            return send(to, post, deadline);
        }
        Remote via = fallback.tunnelTo(to);
        if (via == null) {
            station.drop(Drop.NO_PATH);
            return false;
        }
        return send(via, new Frame.Tunnel(to.member(), to.connection.packForTunnel(post)), deadline);
    }

    /** Sends a message reliably on a lane. False, with nothing queued, if the other end is too far behind. */
    public boolean sendReliably(Contact to, int lane, ByteString message, long dueAt) {
        boolean queued = to.connection.lanes().send(lane, message, dueAt);
        watch(to);
        return queued;
    }

    /** What streams may plan on, the player's own and those that it relays. */
    public int plannableBytesPerSecond() {
        return (int) (PLANNED_SHARE * pacer.bytesPerSecond());
    }

    /** The most that the line allows to be lent now. */
    public int lendableBytesPerSecond() {
        return plannableBytesPerSecond();
    }

    /** Sends a control message reliably: with the next datagram that goes there, and by {@code dueAt} in any case. */
    public void tell(Remote to, Control.Builder control, long dueAt) {
        if (!to.connection.tell(control.build(), dueAt)) {
            station.drop(Drop.BACKLOG);
        }
        watch(to);
    }

    /** Call after anything that may have given the connection something to send. */
    public void watch(Remote remote) {
        if (!remote.closed) {
            alarms.set(
                    remote.alarm,
                    Math.min(
                            remote.connection.probeDueAt(),
                            remote.connection.lanes().dueAt()));
        }
    }

    public long dueAt() {
        return queue.isEmpty() ? alarms.next() : pacer.reopensAt();
    }

    /** Sends as much as the pacer allows. */
    public void flush(long now) {
        for (Remote due = alarms.poll(now); due != null; due = alarms.poll(now)) {
            enqueue(
                    due,
                    now
                            - CONTROL_LEAD_NANOS
                            + pacer.nanosFor(CONTROL_SPACING_BYTES) * Math.max(0, queue.size() - CONTROL_BURST));
        }
        while (!queue.isEmpty() && pacer.isOpen()) {
            serve(takeMostUrgent(), now);
        }
    }

    void close(Remote remote) {
        remote.closed = true;
        remote.alarm.cancel();
        discard(remote);
        queue.remove(remote);
    }

    private void release(Remote gateway, long deadline) {
        for (Remote.Rerouted next = gateway.rerouted.peek(); next != null; next = gateway.rerouted.peek()) {
            if (next.route() != null) {
                if (gateway.waiting.stream().anyMatch(Frame.Own.class::isInstance)) {
                    enqueue(gateway, deadline);
                    return;
                }
                tell(gateway, Control.newBuilder().setRoute(next.route()), 0);
            }
            send(gateway, gateway.rerouted.remove().update(), deadline);
        }
    }

    private void serve(Remote remote, long now) {
        long deadline = remote.deadline;
        remote.deadline = Nanos.NEVER;
        Connection connection = remote.connection;
        if (connection.lanes().dueAt() <= now && remote instanceof Contact contact && needsTunnel(contact, now)) {
            tunnel(contact, deadline + TUNNEL_LAG_NANOS, now);
            if (connection.probeDueAt() <= now && connection.lanes().dueAt() > now && remote.waiting.isEmpty()) {
                enqueue(remote, deadline + PROBE_LAG_NANOS);
                return;
            }
        }
        if (connection.probeDueAt() <= now) {
            connection.probe(now);
        }
        if (!remote.isReachable()) {
            discard(remote);
        } else if (!remote.waiting.isEmpty() || connection.lanes().dueAt() <= now) {
            waitingBytes -= size(remote.waiting);
            connection.send(remote.waiting, now);
            waitingBytes += size(remote.waiting);
        }
        release(remote, deadline);
        if (!remote.waiting.isEmpty()) {
            enqueue(remote, deadline);
        } else if (connection.lanes().dueAt() > now) {
            watch(remote);
        } else if (remote.isReachable() || (remote instanceof Contact contact && fallback.tunnelTo(contact) != null)) {
            enqueue(remote, now);
        } else {
            alarms.set(remote.alarm, now + NO_ROUTE_RETRY_NANOS);
        }
    }

    /** Control goes round by the gateway while the direct path is missing, or seems broken from either end. */
    private static boolean needsTunnel(Contact contact, long now) {
        return !contact.isReachable()
                || contact.tunnelledInARow > 1
                || contact.connection.lanes().isStruggling(now);
    }

    private void tunnel(Contact contact, long deadline, long now) {
        Remote gateway = fallback.tunnelTo(contact);
        if (gateway == null) {
            return;
        }
        ByteString datagram =
                contact.connection.packForTunnel(now, gateway.roundTripNanos() + contact.roundTripNanos());
        if (datagram != null) {
            send(gateway, new Frame.Tunnel(contact.member(), datagram), deadline);
        }
    }

    private void enqueue(Remote remote, long deadline) {
        if (remote.deadline == Nanos.NEVER) {
            queue.add(remote);
        }
        remote.deadline = Math.min(remote.deadline, deadline);
    }

    private Remote takeMostUrgent() {
        int best = 0;
        for (int i = 1; i < queue.size(); i++) {
            if (queue.get(i).deadline < queue.get(best).deadline) {
                best = i;
            }
        }
        return queue.remove(best);
    }

    private void discard(Remote remote) {
        waitingBytes -= size(remote.waiting);
        remote.waiting.forEach(frame -> station.drop(Drop.NO_PATH));
        remote.waiting.clear();
    }

    private static int size(Queue<Frame> frames) {
        int bytes = 0;
        for (Frame frame : frames) {
            bytes += frame.size();
        }
        return bytes;
    }
}
