package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.Path;
import io.kith.agent.mesh.Channels;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Tallies;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.util.ArrayList;
import java.util.List;

/** Puts one stream's updates on the uplink: one frame for each direct receiver, each lease, and the gateway. */
final class Dispatch {
    /** What a copy typically waits on a relay's uplink. */
    private static final long RELAY_WAIT_NANOS = millis(25);
    /** A receiver's first copy goes ahead of all other updates. */
    private static final long FIRST_COPY_LEAD_NANOS = millis(290);

    private static final int MOST_SENT_AGAIN_DIRECTLY = 2;

    final GatewayRoute gateway;

    private final Mesh mesh;
    private final Tallies tallies;
    private final List<Recipient> viaGateway = new ArrayList<>();
    private long directBytes;
    private long relayedBytes;
    private long gatewayBytes;

    Dispatch(Mesh mesh, Tallies tallies) {
        this.mesh = mesh;
        this.tallies = tallies;
        this.gateway = new GatewayRoute(mesh);
    }

    /** @param directShare of the updates that they are owed, what those with a copy of their own are sent */
    void send(
            ChannelSpec channel,
            SealedUpdate update,
            List<Recipient> audience,
            List<Lease> leases,
            double directShare,
            long now) {
        Frame own = new Frame.Own(update);
        int sequence = update.sequence();
        int gatewayCopies = 0;
        viaGateway.clear();
        for (int i = 0; i < audience.size(); i++) {
            Recipient recipient = audience.get(i);
            Contact contact = recipient.contact();
            if (recipient.path == Path.GATEWAY) {
                viaGateway.add(recipient);
                gatewayCopies += recipient.isOwed(sequence) ? 1 : 0;
                recipient.watch.sent(sequence, null, recipient.copies());
            } else if (recipient.path == Path.DIRECT && !PathChoice.isInUse(recipient.own)) {
                recipient.watch.sent(sequence, contact, directShare * recipient.copies());
                if (recipient.isOwed(sequence) && recipient.turns.take(directShare)) {
                    directBytes += update.ciphertext().size();
                    mesh.uplink()
                            .send(
                                    contact,
                                    own,
                                    now - contact.roundTripNanos() / 2,
                                    channel.getPriority(),
                                    Channels.holdUntil(channel, now));
                }
            }
        }
        if (!leases.isEmpty()) {
            byte[] digest = update.digest(mesh.station().suite());
            for (int i = 0; i < leases.size(); i++) {
                Lease lease = leases.get(i);
                if (lease.inUse && lease.contact != null) {
                    handOver(channel, update, digest, lease, lease.contact, now);
                }
            }
        }
        if (gatewayCopies > 0 && gateway.send(channel, update, viaGateway, now, now)) {
            gatewayBytes += (long) gatewayCopies * update.ciphertext().size();
        }
    }

    /** Sends an update that has gone out before, outside the plan: a few copies directly, and more through the gateway. */
    void sendAgain(ChannelSpec channel, SealedUpdate update, List<Recipient> receivers, long now) {
        boolean direct = receivers.size() <= MOST_SENT_AGAIN_DIRECTLY
                && receivers.stream().allMatch(each -> each.canGoDirect(now));
        receivers.forEach(each -> each.watch.sent(update.sequence(), direct ? each.contact() : null, each.copies()));
        long deadline = now - FIRST_COPY_LEAD_NANOS;
        if (direct) {
            receivers.forEach(each ->
                    mesh.uplink().send(each.contact(), new Frame.Own(update), deadline, channel.getPriority(), now));
            directBytes += (long) receivers.size() * update.ciphertext().size();
        } else if (gateway.send(channel, update, receivers, deadline, now)) {
            gatewayBytes += (long) receivers.size() * update.ciphertext().size();
        }
    }

    /** Has the gateway pass on the update that it is keeping. */
    void sendKept(ChannelSpec channel, int payloadBytes, List<Recipient> receivers, long now) {
        gateway.sendKept(channel, receivers, now);
        gatewayBytes += (long) receivers.size() * payloadBytes;
    }

    /** The game's bytes sent by a path so far, counted for each receiver. */
    long bytes(Path path) {
        return switch (path) {
            case DIRECT -> directBytes;
            case RELAYED -> relayedBytes;
            case GATEWAY -> gatewayBytes;
        };
    }

    private void handOver(
            ChannelSpec channel, SealedUpdate update, byte[] digest, Lease lease, Contact relay, long now) {
        int payloadBytes = update.ciphertext().size();
        List<Frame.Addressee> addressees = new ArrayList<>(lease.carried.size());
        long farthest = 0;
        for (int i = 0; i < lease.carried.size(); i++) {
            Recipient recipient = lease.carried.get(i);
            if (recipient.path == Path.RELAYED) {
                recipient.watch.sent(update.sequence(), relay, recipient.copies());
                if (recipient.isOwed(update.sequence())) {
                    Contact contact = recipient.contact();
                    addressees.add(new Frame.Addressee(
                            contact.member(), contact.connection().tag(digest, relay.member())));
                    farthest = Math.max(farthest, recipient.relayRoundTripNanos);
                }
            }
        }
        Recipient itself = lease.asReceiver;
        boolean keep = itself != null && itself.isOwed(update.sequence());
        if (itself != null) {
            itself.watch.sent(update.sequence(), relay, itself.copies());
        }
        directBytes += keep ? payloadBytes : 0;
        relayedBytes += (long) addressees.size() * payloadBytes;
        long deadline = now - RELAY_WAIT_NANOS - (relay.roundTripNanos() + farthest) / 2;
        // An update larger than the stream's usual ones leaves room for fewer tags, and goes in two parts.
        int room = Frame.Handover.room(payloadBytes);
        for (int start = 0; keep || start < addressees.size(); start += room, keep = false) {
            List<Frame.Addressee> part = addressees.size() <= room
                    ? addressees
                    : addressees.subList(start, Math.min(start + room, addressees.size()));
            if (mesh.uplink()
                            .send(
                                    relay,
                                    new Frame.Handover(keep, part, update),
                                    deadline,
                                    channel.getPriority(),
                                    Channels.holdUntil(channel, now))
                    && !part.isEmpty()) {
                tallies.handed(relay, update.channel(), part.size() * payloadBytes);
            }
        }
    }
}
