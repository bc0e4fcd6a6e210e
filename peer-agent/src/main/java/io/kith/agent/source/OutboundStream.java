package io.kith.agent.source;

import io.kith.agent.Path;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Directory;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Remote;
import io.kith.agent.mesh.StreamRate;
import io.kith.agent.mesh.Tallies;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.LeaseGrant;
import io.kith.protocol.rpc.LeaseRequest;
import io.kith.protocol.rpc.Reception;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** This player's stream on one channel: its receivers, its leases and its key. */
public final class OutboundStream {
    private final Mesh mesh;

    private final Candidates candidates;
    private final SourcePolicy policy;
    private final StreamKeys keys;
    private final Dispatch dispatch;
    private final StreamRate rate = new StreamRate();
    private final SendTimes sendTimes = new SendTimes();
    private final Map<Integer, Recipient> nearby = new HashMap<>();
    private final List<Recipient> audience = new ArrayList<>();
    private final Leases leases;
    private final CatchUp catchUp;
    private final PathChoice paths = new PathChoice();
    private final PathJudge judge;

    private ChannelSpec channel;
    private int slots = 1;

    private boolean calm;
    private double audienceCopies;
    private double directShare = 1;

    OutboundStream(
            ChannelSpec channel,
            Mesh mesh,
            Directory directory,
            Tallies tallies,
            Candidates candidates,
            SourcePolicy policy) {
        this.channel = channel;

        this.mesh = mesh;
        this.leases = new Leases(this, mesh, directory);
        this.candidates = candidates;
        this.policy = policy;
        this.keys = new StreamKeys(channel.getNumber(), mesh);
        this.dispatch = new Dispatch(mesh, tallies);
        this.catchUp = new CatchUp(keys, dispatch);
        this.judge = new PathJudge(this, mesh, candidates, sendTimes);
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

    /** The copies of each update that the audience takes, on average: fewer than its size where there are bands. */
    public int audienceCopies() {
        return Recipient.whole(audienceCopies);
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
        return leases.all();
    }

    public @Nullable Lease lease(int relay) {
        return leases.with(relay);
    }

    /** The lease with this relay, opened if there is none. One that is left with no receivers ends by itself. */
    public Lease leaseWith(int relay, long now) {
        return leases.open(relay, now);
    }

    /** The round trip to a receiver over the path that it is on. */
    public long roundTripNanos(Recipient recipient) {
        Lease lease = recipient.ready;
        if (recipient.path == Path.RELAYED && lease != null && lease.contact != null) {
            return lease.contact.roundTripNanos() + recipient.relayRoundTripNanos;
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

    boolean isActive(long now) {
        return rate.isActive(now);
    }

    StreamRate rate() {
        return rate;
    }

    double directShare() {
        return audience.isEmpty() ? 1 : directShare;
    }

    int updatesPerSecond() {
        return rate.updatesPerSecond();
    }

    int claim() {
        return policy.claim(this);
    }

    void publish(byte[] payload, int sentMillis, long appearedAt, long now) {
        int sequence = sendTimes.record(now);
        catchUp.published(channel, sequence, sentMillis, payload, now);
        boolean hasGateway = mesh.fallback().usable() != null;
        if (!audience.isEmpty()) {
            directShare = paths.choose(audience, leases.all(), slots, hasGateway, now);
            SealedUpdate update = keys.seal(sequence, sentMillis, payload);
            catchUp.sealed(update);
            dispatch.send(channel, update, audience, leases.all(), directShare, now);
            for (int i = 0; calm && i < audience.size(); i++) {
                calm = audience.get(i).isCalm();
            }
        } else if (hasGateway && !channel.getGroup()) {
            catchUp.leaveWithGateway(appearedAt, now);
        }
    }

    void setProximity(Contact contact, boolean receives, boolean near, long now) {
        Recipient recipient = near
                ? nearby.computeIfAbsent(contact.member(), unused -> new Recipient(contact))
                : nearby.remove(contact.member());
        if (recipient == null) {
            return;
        }
        audienceCopies -= recipient.inAudience ? recipient.copies() : 0;
        recipient.divisor = contact.divisor(channel);
        audienceCopies += receives ? recipient.copies() : 0;
        if (recipient.inAudience == receives) {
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

            recipient.path = Path.GATEWAY;
        }
        leases.onAudience(recipient);
    }

    /** The contact is gone, or may no longer see our address: it can be neither a relay nor on a lease. */
    void cutOff(Contact contact) {
        leases.cutOff(contact);
    }

    void onGrant(Contact relay, LeaseGrant grant, long now) {
        LeaseRequest answered = leases.onGrant(relay, grant, now);
        if (answered != null) {
            policy.onAnswer(relay, answered.getCopies(), grant.getCopies());
            if (grant.getCopies() == 0) {
                candidates.onRefusal(now);
            }
        }
    }

    void onReception(Contact receiver, Reception reception) {
        Recipient recipient = nearby.get(receiver.member());
        if (recipient != null) {
            judge.onReception(recipient, reception);
            calm &= recipient.watch.isSettled();
        }
    }

    void tick(long now) {
        keys.tick(audience, now);
    }

    void checkPaths(long now) {
        if (!calm) {
            for (Recipient recipient : audience) {
                if (!recipient.watch.isSettled()) {
                    judge.check(recipient, now);
                }
            }
        }
    }

    /** Whether each receiver is on the path that it is meant for, and has said so. Then little needs looking at. */
    boolean isCalm() {
        return calm;
    }

    /** Lets the policy plan, and tells the relays. A stream that is silent or closing ends all its leases. */
    void plan(boolean wanted, long now) {
        catchUp.send(now);
        leases.settle();
        if (wanted) {
            policy.plan(this, candidates, now);
        } else {
            leases.all().forEach(Lease::dropAll);
        }
        leases.negotiate(now);
        calm = !keys.isChanging();
        for (int i = 0; calm && wanted && i < audience.size(); i++) {
            calm = audience.get(i).isCalm();
        }
    }
}
