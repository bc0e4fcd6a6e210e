package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.Receiver;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Cost;
import io.kith.agent.mesh.Directory;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Reachability;
import io.kith.agent.mesh.Tallies;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.LeaseGrant;
import io.kith.protocol.rpc.Offer;
import io.kith.protocol.rpc.Reception;
import io.kith.protocol.rpc.Thinned;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Frame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** This player's streams, and the division of the uplink among them. What they leave can be lent. */
public final class Outbox {
    private static final Comparator<OutboundStream> FIRST_SERVED = Comparator.<OutboundStream>comparingInt(
                    stream -> stream.channel().getPriority())
            .reversed()
            .thenComparingInt(OutboundStream::copyBytesPerSecond);

    private final Mesh mesh;
    private final Directory directory;
    private final Tallies tallies;
    private final Candidates candidates;
    private final Supplier<SourcePolicy> policies;

    private final long startedAt;
    private final List<OutboundStream> streams = new ArrayList<>();
    private final Stake stake = new Stake();
    private long appearedAt = Nanos.LONG_AGO;
    private long unclaimedBytesPerSecond;
    private long lentBytesPerSecond;
    private boolean wantsPlan;
    private boolean closing;

    public Outbox(
            Mesh mesh,
            Directory directory,
            Reachability reachability,
            Tallies tallies,
            Supplier<SourcePolicy> policies,
            long now) {
        this.mesh = mesh;
        this.directory = directory;
        this.tallies = tallies;
        this.candidates = new Candidates(mesh, directory, reachability);
        this.policies = policies;

        this.unclaimedBytesPerSecond = mesh.uplink().plannableBytesPerSecond();
        this.startedAt = now;
    }

    public List<OutboundStream> streams() {
        return Collections.unmodifiableList(streams);
    }

    public Candidates candidates() {
        return candidates;
    }

    /** What the player's own streams leave of the budget. */
    public long unclaimedBytesPerSecond() {
        return unclaimedBytesPerSecond;
    }

    /** Takes {@code payload} over. */
    public void publish(ChannelSpec channel, byte[] payload, long now) {
        OutboundStream stream = stream(channel.getNumber());
        if (stream == null) {
            // Keys are handed out only for channels on which the player speaks.
            stream = new OutboundStream(channel, mesh, directory, tallies, candidates, policies.get());
            streams.add(stream);
            for (Contact contact : mesh.contacts()) {
                setProximity(stream, contact, now);
            }
        }
        boolean waking = !stream.isActive(now);
        stream.setChannel(channel);
        stream.rate().record(payload.length, now);
        if (waking) {
            plan(lentBytesPerSecond, now);
            // The relay must hear at once that less is left to lend.
            replan();
        }
        stream.publish(payload, (int) ((now - startedAt) / millis(1)), appearedAt, now);
    }

    /** The player has come into the world, and will hear of its neighbours in a moment. */
    public void onAppearing(long now) {
        appearedAt = now;
    }

    public void onThinned(Thinned thinned, long now) {
        stake.onThinned(thinned, now);
    }

    /** The least share of a stream's updates that its direct receivers get. Under 1 only with no gateway to take the rest. */
    public double sentShare() {
        return streams.stream().mapToDouble(OutboundStream::directShare).min().orElse(1);
    }

    public void onOffers(List<Offer> offers, long now) {
        candidates.onOffers(offers, now);
        replan();
    }

    /** Something has changed that the next {@link #plan} should not wait for. */
    public void replan() {
        wantsPlan = true;
    }

    public boolean wantsPlan() {
        return wantsPlan;
    }

    public void onProximity(Contact contact, long now) {
        replan();
        streams.forEach(stream -> setProximity(stream, contact, now));
    }

    /** The contact is gone, or may no longer see our address. */
    public void cutOff(Contact contact, long now) {
        candidates.avoid(contact.member(), now);
        streams.forEach(stream -> stream.cutOff(contact));
    }

    public void onGrant(Contact relay, LeaseGrant grant, long now) {
        replan();
        candidates.onGrant(relay, grant, now);
        OutboundStream stream = stream(grant.getChannel());
        if (stream != null) {
            stream.onGrant(relay, grant, now);
        }
    }

    public void onReception(Contact receiver, Reception reception) {
        OutboundStream stream = stream(reception.getChannel());
        if (stream != null) {
            stream.onReception(receiver, reception);
        }
    }

    public void checkPaths(long now) {
        for (OutboundStream stream : streams) {
            stream.checkPaths(now);
        }
    }

    public boolean isCalm() {
        for (int i = 0; i < streams.size(); i++) {
            if (!streams.get(i).isCalm()) {
                return false;
            }
        }
        return true;
    }

    public void tick(long now) {
        for (OutboundStream stream : streams) {
            stream.tick(now);
        }
    }

    /**
     * Divides the budget, then brings each stream's leases into line with its share. A stream that has only paused keeps
     * its share, so that its next update finds room and moves no other stream's receivers.
     *
     * @param lentBytesPerSecond what the player's relay has granted
     */
    public void plan(long lentBytesPerSecond, long now) {
        this.lentBytesPerSecond = lentBytesPerSecond;
        wantsPlan = false;
        if (streams.size() > 1) {
            streams.sort(FIRST_SERVED);
        }
        int budget = mesh.uplink().plannableBytesPerSecond();
        long staked = stake.bytesPerSecond(this, budget, now);
        long stakeTaken = Math.min(staked, lentBytesPerSecond);
        // Each stream is sure of one copy, for the gateway. The rest goes by priority, and then to the cheapest.
        long left = budget - stakeTaken;
        for (int i = 0; i < streams.size(); i++) {
            left -= hasShare(streams.get(i), now) ? cost(streams.get(i)) : 0;
        }
        for (int i = 0; i < streams.size(); i++) {
            OutboundStream stream = streams.get(i);
            if (hasShare(stream, now)) {
                left -= allot(stream, left);
            }
            stream.plan(stream.isActive(now) && !closing, now);
        }
        unclaimedBytesPerSecond = Math.max(staked, Math.max(0, left) + stakeTaken);
    }

    private static boolean hasShare(OutboundStream stream, long now) {
        return stream.isActive(now) || (stream.rate().isExpected(now) && stream.audienceCopies() > 0);
    }

    /** Sets a stream's slots from what is left, and returns how much of that it takes. */
    private long allot(OutboundStream stream, long left) {
        int cost = cost(stream);
        // A copy's cost includes one tag. Receivers beyond the copies may each add one to a relay's.
        long tags = Math.max(0, Math.min(stream.audience().size(), left / cost * stream.leaseRoom()) - 1 - left / cost);
        long tagBytes = tags * stream.updatesPerSecond() * Frame.Addressee.BYTES;
        int more = (int) (Math.max(0, left - tagBytes) / cost);
        stream.setSlots(1 + more);
        return tagBytes + (long) Math.min(more, stream.claim() - 1) * cost;
    }

    private int cost(OutboundStream stream) {
        return Cost.of(stream.copyBytesPerSecond(), stream.updatesPerSecond(), mesh);
    }

    public List<Receiver> receivers(int channel) {
        OutboundStream stream = stream(channel);
        return stream == null
                ? List.of()
                : stream.audience().stream()
                        .filter(each -> !each.contact().isHidden())
                        .map(each -> new Receiver(
                                each.contact().player(), each.path(), Duration.ofNanos(stream.roundTripNanos(each))))
                        .toList();
    }

    public boolean isAnyoneApproaching() {
        for (OutboundStream stream : streams) {
            if (stream.approaching() > 0) {
                return true;
            }
        }
        return false;
    }

    /** Hands back every lease, and takes no more. */
    public void close() {
        closing = true;
        replan();
    }

    public @Nullable OutboundStream stream(int channel) {
        for (OutboundStream stream : streams) {
            if (stream.channel().getNumber() == channel) {
                return stream;
            }
        }
        return null;
    }

    private static void setProximity(OutboundStream stream, Contact contact, long now) {
        int bit = 1 << stream.channel().getNumber();
        stream.setProximity(
                contact, (contact.receives() & bit) != 0, (contact.near() & ~contact.deaf() & bit) != 0, now);
    }
}
