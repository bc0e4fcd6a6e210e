package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.Path;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Directory;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Remote;
import io.kith.agent.mesh.Tallies;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.LeaseGrant;
import io.kith.protocol.rpc.LeaseRequest;
import io.kith.protocol.rpc.Reception;
import io.kith.protocol.wire.Frame;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** This player's stream on one channel: its receivers, its leases and its key. */
public final class OutboundStream {
    /** A stream that has been silent this long hands back its leases, and its share of the uplink. */
    private static final long IDLE_NANOS = seconds(3);

    /** A relay that fails two receivers within this time is at fault itself, and is avoided. */
    private static final long STRIKE_NANOS = seconds(10);

    private static final long FAILED_RELAY_AVOIDED_NANOS = seconds(120);

    private final Mesh mesh;
    private final Directory directory;
    private final Candidates candidates;
    private final SourcePolicy policy;
    private final StreamKeys keys;
    private final Dispatch dispatch;
    private final StreamRate rate = new StreamRate();
    private final SendTimes sendTimes = new SendTimes();
    private final Map<Integer, Recipient> nearby = new HashMap<>();
    private final List<Recipient> audience = new ArrayList<>();
    private final List<Lease> leases = new ArrayList<>();
    private final CatchUp catchUp;

    private ChannelSpec channel;
    private int slots = 1;
    private int serial;

    OutboundStream(
            ChannelSpec channel,
            Mesh mesh,
            Directory directory,
            Tallies tallies,
            Candidates candidates,
            SourcePolicy policy) {
        this.channel = channel;

        this.mesh = mesh;
        this.directory = directory;
        this.candidates = candidates;
        this.policy = policy;
        this.keys = new StreamKeys(channel.getNumber(), mesh);
        this.dispatch = new Dispatch(mesh, tallies);
        this.catchUp = new CatchUp(keys, dispatch);
    }

    public ChannelSpec channel() {
        return channel;
    }

    public List<Recipient> audience() {
        return Collections.unmodifiableList(audience);
    }

    /** Null if that player does not receive this stream. */
    public @Nullable Recipient recipient(int member) {
        Recipient recipient = nearby.get(member);
        return recipient != null && recipient.inAudience ? recipient : null;
    }

    /** How many players are just outside the audience. */
    public int approaching() {
        return nearby.size() - audience.size();
    }

    /** How many copies of each update the source's own uplink has room for; at least the gateway's one. */
    public int slots() {
        return slots;
    }

    /** What one copy of the stream costs, headers included. */
    public int copyBytesPerSecond() {
        return rate.bytesPerSecond();
    }

    /** How many receivers one lease can cover. */
    public int leaseRoom() {
        return Frame.Handover.room(rate.largestPayload());
    }

    public List<Lease> leases() {
        return Collections.unmodifiableList(leases);
    }

    public @Nullable Lease lease(int relay) {
        for (Lease lease : leases) {
            if (lease.relay() == relay) {
                return lease;
            }
        }
        return null;
    }

    /** The lease with this relay, opened if there is none. One that is left with no receivers ends by itself. */
    public Lease leaseWith(int relay, long now) {
        Lease lease = lease(relay);
        if (lease == null) {
            lease = new Lease(relay, now);
            leases.add(lease);
        }
        Recipient itself = recipient(relay);
        if (itself != null && itself.planned != null) {
            itself.planned.unplan(itself);
        }
        pair(lease, itself);
        return lease;
    }

    /** The round trip to a receiver over the path that it is on. */
    public long roundTripNanos(Recipient recipient) {
        Lease lease = recipient.ready;
        if (recipient.path == Path.RELAYED && lease != null && lease.contact != null) {
            return lease.contact.roundTripNanos() + lease.roundTripNanos(recipient);
        }
        Remote gateway = mesh.fallback().usable();
        return recipient.path == Path.GATEWAY && gateway != null
                ? 2 * gateway.roundTripNanos()
                : recipient.contact().roundTripNanos();
    }

    /** The relay that carries a receiver now, or 0 if it is direct or with the gateway. */
    public int relayOf(Recipient recipient) {
        return recipient.path == Path.RELAYED && recipient.ready != null ? recipient.ready.relay() : 0;
    }

    /** The game's bytes sent by a path so far, counted for each receiver. */
    public long bytes(Path path) {
        return dispatch.bytes(path);
    }

    void setChannel(ChannelSpec channel) {
        this.channel = channel;
    }

    void setSlots(int slots) {
        this.slots = slots;
    }

    int nextSerial() {
        return ++serial;
    }

    boolean isActive(long now) {
        return now - rate.publishedAt() < IDLE_NANOS;
    }

    int tagBytesPerSecond() {
        return rate.updatesPerSecond() * Frame.Addressee.BYTES;
    }

    int claim() {
        return policy.claim(this);
    }

    void record(int payloadBytes, long now) {
        rate.record(payloadBytes, now);
    }

    void publish(byte[] payload, int sentMillis, long now) {
        int sequence = sendTimes.record(now);
        catchUp.published(channel, sequence, sentMillis, payload, now);
        if (!audience.isEmpty()) {

            PathChoice.choose(audience, leases, slots, now);

            dispatch.send(keys.seal(sequence, sentMillis, payload.clone()), audience, leases, now);
        }
    }

    void setProximity(Contact contact, boolean receives, boolean near, long now) {
        Recipient recipient = near
                ? nearby.computeIfAbsent(contact.member(), unused -> new Recipient(contact))
                : nearby.remove(contact.member());
        if (recipient == null || recipient.inAudience == receives) {
            return;
        }
        recipient.inAudience = receives;
        if (receives) {
            audience.add(recipient);
            keys.admit(contact, now);
            catchUp.add(recipient);
        } else {
            audience.remove(recipient);
            keys.dismiss(contact, now);
            catchUp.remove(recipient);
            leases.forEach(lease -> lease.drop(recipient));
            recipient.path = Path.GATEWAY;
        }
        Lease own = lease(contact.member());
        if (own != null) {
            pair(own, receives ? recipient : null);
        }
    }

    /** The contact is gone, or may no longer see our address: it can be neither a relay nor on a lease. */
    void cutOff(Contact contact) {
        Recipient recipient = recipient(contact.member());
        for (Lease lease : leases) {
            if (lease.relay() == contact.member()) {
                lease.dropAll();
            } else if (recipient != null) {
                lease.drop(recipient);
            }
        }
    }

    void onGrant(Contact relay, LeaseGrant grant, long now) {
        Lease lease = lease(relay.member());
        if (lease == null) {
            return;
        }
        int held = lease.granted();
        LeaseRequest request = lease.onGrant(grant, now);
        if (request != null && request.getCopies() > held) {
            policy.onAnswer(relay, request.getCopies(), grant.getCopies());
        }
    }

    void onReception(Contact receiver, Reception reception) {
        Recipient recipient = nearby.get(receiver.member());
        if (recipient != null) {
            recipient.watch.report(reception);
        }
    }

    void tick(long now) {
        keys.tick(audience, now);
    }

    void checkPaths(long now) {
        for (Recipient recipient : audience) {
            if (!recipient.watch.isSettled()) {
                check(recipient, now);
            }
        }
    }

    /** Lets the policy plan, and tells the relays. A stream that is silent or closing ends all its leases. */
    void plan(boolean wanted, long now) {
        catchUp.send(now);
        for (Lease lease : leases) {
            lease.contact = mesh.contact(lease.relay());
            lease.settle();
        }
        if (wanted) {
            policy.plan(this, candidates, now);
        } else {
            leases.forEach(Lease::dropAll);
        }
        for (Iterator<Lease> each = leases.iterator(); each.hasNext(); ) {
            Lease lease = each.next();
            lease.contact = mesh.contact(lease.relay());
            if (lease.isEmpty()) {
                lease.setExtraCopies(0);
                pair(lease, null);
                each.remove();
            }
            lease.negotiate(this, mesh, directory, now);
        }
    }

    private void check(Recipient recipient, long now) {
        Contact contact = recipient.contact();
        long roundTrip = (roundTripNanos(recipient) + contact.roundTripNanos()) / 2;
        Contact failed = recipient.watch.failure(sendTimes, roundTrip, now);
        if (contact.equals(failed)) {
            recipient.directFailed(now);
            contact.connection().path().distrust(now);
            mesh.uplink().watch(contact);
        } else if (failed != null) {
            recipient.shun(failed.member());
            strike(lease(failed.member()), recipient, now);
        }
    }

    private void strike(@Nullable Lease lease, Recipient failed, long now) {
        if (lease == null) {
            return;
        }
        lease.drop(failed);
        if (now - lease.struckAt < STRIKE_NANOS) {
            candidates.avoid(lease.relay(), now + FAILED_RELAY_AVOIDED_NANOS);
            lease.dropAll();
        }
        lease.struckAt = now;
    }

    private static void pair(Lease lease, @Nullable Recipient relayAsReceiver) {
        if (lease.asReceiver != null) {
            lease.asReceiver.own = null;
        }
        lease.asReceiver = relayAsReceiver;
        if (relayAsReceiver != null) {
            relayAsReceiver.own = lease;
        }
    }
}
