package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.Path;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Remote;
import io.kith.agent.mesh.Tallies;
import io.kith.protocol.rpc.Route;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts one stream's updates on the uplink: one frame for each direct receiver, each lease, and the gateway. */
final class Dispatch {
    /** What a copy typically waits on a relay's uplink. */
    private static final long RELAY_WAIT_NANOS = millis(25);

    /** A receiver's first copy goes ahead of all other updates. */
    private static final long FIRST_COPY_LEAD_NANOS = millis(290);

    private static final int MOST_SENT_AGAIN_DIRECTLY = 2;

    private final Mesh mesh;
    private final Tallies tallies;
    private long directBytes;
    private long relayedBytes;
    private long gatewayBytes;
    private @Nullable Remote routedAt;
    private List<Integer> route = List.of();

    Dispatch(Mesh mesh, Tallies tallies) {
        this.mesh = mesh;
        this.tallies = tallies;
    }

    void send(SealedUpdate update, List<Recipient> audience, List<Lease> leases, long now) {
        Frame own = new Frame.Own(update);
        List<Integer> viaGateway = new ArrayList<>(0);
        for (Recipient recipient : audience) {
            Contact contact = recipient.contact();
            if (recipient.path == Path.GATEWAY) {
                viaGateway.add(contact.member());
                gatewayBytes += update.ciphertext().size();
                recipient.watch.sent(update.sequence(), null);
            } else if (recipient.path == Path.DIRECT) {
                directBytes += update.ciphertext().size();
                recipient.watch.sent(update.sequence(), contact);
                if (!PathChoice.isInUse(recipient.own)) {
                    mesh.uplink().send(contact, own, now - contact.roundTripNanos() / 2);
                }
            }
        }
        if (!leases.isEmpty()) {
            byte[] digest = update.digest(mesh.station().suite());
            for (Lease lease : leases) {
                if (lease.inUse && lease.contact != null) {
                    handOver(update, digest, lease, lease.contact, now);
                }
            }
        }
        if (!viaGateway.isEmpty()) {
            toGateway(update, viaGateway, now, now);
        }
    }

    /** Sends an update that has gone out before, outside the plan: a few copies directly, and more through the gateway. */
    void sendAgain(SealedUpdate update, List<Recipient> receivers, long now) {
        boolean direct = receivers.size() <= MOST_SENT_AGAIN_DIRECTLY
                && receivers.stream().allMatch(each -> each.canGoDirect(now));
        receivers.forEach(each -> each.watch.sent(update.sequence(), direct ? each.contact() : null));
        if (direct) {
            receivers.forEach(
                    each -> mesh.uplink().send(each.contact(), new Frame.Own(update), now - FIRST_COPY_LEAD_NANOS));
            directBytes += (long) receivers.size() * update.ciphertext().size();
        } else {
            toGateway(
                    update,
                    receivers.stream().map(each -> each.contact().member()).toList(),
                    now - FIRST_COPY_LEAD_NANOS,
                    now);
            gatewayBytes += (long) receivers.size() * update.ciphertext().size();
        }
    }

    /** The game's bytes sent by a path so far, counted for each receiver. */
    long bytes(Path path) {
        return switch (path) {
            case DIRECT -> directBytes;
            case RELAYED -> relayedBytes;
            case GATEWAY -> gatewayBytes;
        };
    }

    private void handOver(SealedUpdate update, byte[] digest, Lease lease, Contact relay, long now) {
        List<Frame.Addressee> addressees = new ArrayList<>(lease.carried.size());
        long farthest = 0;
        for (Recipient recipient : lease.carried) {
            if (recipient.path == Path.RELAYED) {
                Contact contact = recipient.contact();
                addressees.add(new Frame.Addressee(
                        contact.member(), contact.connection().tag(digest, relay.member())));
                relayedBytes += update.ciphertext().size();
                recipient.watch.sent(update.sequence(), relay);
                farthest = Math.max(farthest, lease.roundTripNanos(recipient));
            }
        }
        long deadline = now - RELAY_WAIT_NANOS - (relay.roundTripNanos() + farthest) / 2;
        // An update larger than the stream's usual ones leaves room for fewer tags, and goes in two parts.
        int room = Frame.Handover.room(update.ciphertext().size());
        int start = 0;
        do {
            List<Frame.Addressee> part = addressees.subList(start, Math.min(start + room, addressees.size()));
            if (mesh.uplink()
                    .send(relay, new Frame.Handover(start == 0 && lease.relayIsReceiver(), part, update), deadline)) {
                tallies.handed(
                        relay,
                        update.channel(),
                        part.size() * update.ciphertext().size());
            }
            start += room;
        } while (start < addressees.size());
    }

    private void toGateway(SealedUpdate update, List<Integer> receivers, long deadline, long now) {
        Remote gateway = mesh.fallback().usable();
        if (gateway == null) {
            mesh.station().drop(Drop.NO_PATH);
            return;
        }
        Route changed = gateway.equals(routedAt) && receivers.equals(route)
                ? null
                : Route.newBuilder()
                        .setChannel(update.channel())
                        .addAllReceivers(receivers)
                        .build();
        if (mesh.uplink()
                .sendByRoute(
                        gateway,
                        changed,
                        new Frame.Own(update),
                        Math.min(deadline, now - gateway.roundTripNanos() - RELAY_WAIT_NANOS))) {
            routedAt = gateway;
            route = receivers;
        }
    }
}
