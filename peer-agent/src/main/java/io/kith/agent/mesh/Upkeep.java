package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.protocol.link.Connection;
import io.kith.protocol.time.Alarms;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Frame;

/** Gets turns on the uplink for what connections send by themselves: probes, segments and acknowledgements. */
final class Upkeep {
    /** Keys, leases and probes are small, and paths wait on them. */
    private static final long CONTROL_LEAD_NANOS = millis(300);

    /** Past this many at once, control is spread out, so that meeting a crowd does not stall the stream. */
    private static final int CONTROL_BURST = 40;

    private static final int CONTROL_SPACING_BYTES = 500;

    /** A crowd's keys and first update take a few datagrams, and its probes many. The few go first. */
    private static final long TUNNEL_LAG_NANOS = millis(40);

    private static final long PROBE_LAG_NANOS = millis(100);

    private static final long NO_ROUTE_RETRY_NANOS = millis(100);

    /** Bulk that has been going for this long, and still has to wait for streams, is given room. A little is not. */
    private static final long LONG_BULK_NANOS = millis(300);

    private static final long BULK_WAIT_NANOS = millis(20);
    private static final long ROOM_KEPT_NANOS = seconds(1);

    private final Pacer pacer;
    private final Fallback fallback;
    private final Backlog backlog;
    private final Packer packer;
    private final Alarms<Remote> alarms = new Alarms<>();
    private long bulkSince;
    private long bulkAt = Nanos.LONG_AGO;
    private long bulkNeedsRoomUntil = Nanos.LONG_AGO;

    Upkeep(Pacer pacer, Fallback fallback, Backlog backlog, Packer packer) {
        this.pacer = pacer;
        this.fallback = fallback;
        this.backlog = backlog;
        this.packer = packer;
    }

    void watch(Remote remote) {
        if (!remote.closed) {
            alarms.set(remote.alarm, Math.min(controlDueAt(remote), bulkDueAt(remote)));
        }
    }

    long dueAt() {
        return alarms.next();
    }

    /** Whether streams should plan on less, so that a large message gets through. */
    boolean bulkNeedsRoom(long now) {
        return now < bulkNeedsRoomUntil;
    }

    /** Asks for a turn for each connection that is due. */
    void wake(long now) {
        for (Remote due = alarms.poll(now); due != null; due = alarms.poll(now)) {
            if (bulkDueAt(due) <= now) {
                due.awaitsBulkTurn = true;
                backlog.addTurn(due, backlog.spare, now);
            }
            if (controlDueAt(due) <= now) {
                int crowd = Math.max(0, backlog.control.size() - CONTROL_BURST);
                awaitControlTurn(due, now - CONTROL_LEAD_NANOS + crowd * pacer.nanosFor(CONTROL_SPACING_BYTES));
            } else {
                watch(due);
            }
        }
    }

    void serve(Parcel turn, long now) {
        backlog.remove(turn);
        if (turn.to.closed) {
            return;
        }
        if (turn.rank.kind == Rank.Kind.CONTROL) {
            serveControl(turn.to, turn.deadline, now);
        } else {
            serveBulk(turn.to, turn.deadline, now);
        }
    }

    /** Sends what the lanes have round by the gateway, if the direct path is missing or seems broken from either end. */
    boolean divert(Remote remote, long deadline, long now) {
        return remote instanceof Contact contact
                && (isCutOff(contact, now) || contact.tunnelledInARow > 1)
                && tunnel(contact, backlog.control, deadline, now);
    }

    private void serveControl(Remote remote, long deadline, long now) {
        remote.awaitsControlTurn = false;
        Connection connection = remote.connection;
        if (connection.lanes().dueAt() <= now
                && divert(remote, deadline + TUNNEL_LAG_NANOS, now)
                && connection.probeDueAt() <= now
                && connection.lanes().dueAt() > now) {
            awaitControlTurn(remote, deadline + PROBE_LAG_NANOS);
            return;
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

    private void serveBulk(Remote remote, long askedAt, long now) {
        remote.awaitsBulkTurn = false;
        bulkSince = askedAt - bulkAt > LONG_BULK_NANOS ? askedAt : bulkSince;
        bulkAt = now;
        if (now - bulkSince > LONG_BULK_NANOS && now - askedAt > BULK_WAIT_NANOS) {
            bulkNeedsRoomUntil = now + ROOM_KEPT_NANOS;
        }
        boolean tunnelled =
                remote instanceof Contact contact && isCutOff(contact, now) && tunnel(contact, backlog.spare, now, now);
        if (!tunnelled && remote.isReachable()) {
            remote.connection.sendBulk(now);
        } else if (!tunnelled) {
            remote.bulkRetryAt = now + NO_ROUTE_RETRY_NANOS;
        }
        watch(remote);
    }

    /** False if nobody can pass it on. */
    private boolean tunnel(Contact contact, Rank rank, long deadline, long now) {
        Remote via = fallback.tunnelTo(contact);
        if (via == null) {
            return false;
        }
        ByteString datagram = contact.connection.packForTunnel(
                rank.kind == Rank.Kind.SPARE, now, via.roundTripNanos() + contact.roundTripNanos());
        if (datagram != null) {
            backlog.add(via, new Frame.Tunnel(contact.member(), datagram), rank, deadline, Uplink.NO_HOLD);
        }
        return true;
    }

    private void awaitControlTurn(Remote remote, long deadline) {
        if (!remote.awaitsControlTurn) {
            remote.awaitsControlTurn = true;
            backlog.addTurn(remote, backlog.control, deadline);
        }
    }

    private static boolean isCutOff(Contact contact, long now) {
        return !contact.isReachable() || contact.connection.lanes().isStruggling(now);
    }

    private static long controlDueAt(Remote remote) {
        return Math.min(
                remote.connection.probeDueAt(), remote.connection.lanes().dueAt());
    }

    private static long bulkDueAt(Remote remote) {
        return remote.awaitsBulkTurn
                ? Nanos.NEVER
                : Math.max(remote.bulkRetryAt, remote.connection.lanes().bulkDueAt());
    }
}
