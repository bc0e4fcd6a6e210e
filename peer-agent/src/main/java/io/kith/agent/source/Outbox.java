package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.Receiver;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Directory;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Tallies;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.LeaseGrant;
import io.kith.protocol.rpc.Reception;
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
    private long unclaimedBytesPerSecond;
    private boolean closing;

    public Outbox(Mesh mesh, Directory directory, Tallies tallies, Supplier<SourcePolicy> policies, long now) {
        this.mesh = mesh;
        this.directory = directory;
        this.tallies = tallies;
        this.candidates = new Candidates(mesh, directory);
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
        stream.record(payload.length, now);
        if (waking) {
            plan(now);
        }
        stream.publish(payload, (int) ((now - startedAt) / millis(1)), now);
    }

    public void onProximity(Contact contact, long now) {
        streams.forEach(stream -> setProximity(stream, contact, now));
    }

    /** The contact is gone, or may no longer see our address. */
    public void cutOff(Contact contact, long now) {
        candidates.avoid(contact.member(), now);
        streams.forEach(stream -> stream.cutOff(contact));
    }

    public void onGrant(Contact relay, LeaseGrant grant, long now) {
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

    public void tick(long now) {
        for (OutboundStream stream : streams) {
            stream.tick(now);
        }
    }

    /** Divides the budget, then brings each stream's leases into line with its share. */
    public void plan(long now) {
        streams.sort(FIRST_SERVED);
        // Each stream is sure of one copy, for the gateway. The rest goes by priority, and then to the cheapest.
        long left = mesh.uplink().plannableBytesPerSecond();
        for (OutboundStream stream : streams) {
            left -= stream.isActive(now) ? stream.copyBytesPerSecond() : 0;
        }
        for (OutboundStream stream : streams) {
            boolean active = stream.isActive(now);
            if (active) {
                int cost = stream.copyBytesPerSecond();
                // A copy's cost includes one tag. Receivers beyond the copies may each add one to a relay's.
                left -= Math.max(
                                0,
                                Math.min(stream.audience().size(), left / cost * stream.leaseRoom()) - 1 - left / cost)
                        * stream.tagBytesPerSecond();
                int more = (int) (Math.max(0, left) / cost);
                stream.setSlots(1 + more);
                left -= (long) Math.min(more, stream.claim() - 1) * cost;
            }
            stream.plan(active && !closing, now);
        }
        unclaimedBytesPerSecond = Math.max(0, left);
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
