package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Directory;
import io.kith.agent.mesh.Mesh;
import io.kith.protocol.rpc.Bridge;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.LeaseGrant;
import io.kith.protocol.rpc.LeaseRequest;
import io.kith.protocol.time.Nanos;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** A lease as the source holds it: one relay's agreement to fan one stream out to some of its receivers. */
public final class Lease {
    /** Well within the 90 s for which the tracker keeps a bridge. */
    private static final long BRIDGE_RENEWAL_NANOS = seconds(30);

    /** A request that only gives copies back can wait for an update to ride with. */
    private static final long RELEASE_DELAY_NANOS = millis(100);

    /** A relay cannot buy itself more patience than this by claiming a slow path. */
    private static final int LONGEST_ROUND_TRIP_MILLIS = 600;

    private static final int MOST_UNANSWERED = 16;

    private final int relay;

    private final List<Recipient> planned = new ArrayList<>();
    private final ArrayDeque<LeaseRequest> unanswered = new ArrayDeque<>();

    private final Set<Integer> bridged = new HashSet<>();
    private LeaseRequest request = LeaseRequest.getDefaultInstance();
    private LeaseRequest answered = LeaseRequest.getDefaultInstance();
    private LeaseGrant grant = LeaseGrant.getDefaultInstance();
    private LeaseRequest grantedRequest = LeaseRequest.getDefaultInstance();
    private long askedAt;
    private long renewBridgeAt;
    private int granted;
    private int extraCopies;

    /** Null until the relay has been introduced. */
    @Nullable
    Contact contact;

    /** The relay as a receiver of this stream, while it is one. */
    @Nullable
    Recipient asReceiver;

    /** Those whose {@link Recipient#ready} this is. */
    final List<Recipient> carried = new ArrayList<>();

    /** Whether updates go this way now. */
    boolean inUse;

    /** When it last failed a receiver. */
    long struckAt = Nanos.LONG_AGO;

    Lease(int relay, long now) {
        this.relay = relay;

        this.askedAt = now;
    }

    public int relay() {
        return relay;
    }

    public boolean relayIsReceiver() {
        return asReceiver != null;
    }

    public List<Recipient> planned() {
        return Collections.unmodifiableList(planned);
    }

    public int plannedCount() {
        return planned.size();
    }

    /** The copies in the latest request. */
    public int asked() {
        return request.getCopies();
    }

    public int granted() {
        return granted;
    }

    /** How many more copies the relay would take from others for us. */
    int yieldable() {
        return grant.getYieldableCopies();
    }

    /** Whether {@link #granted} is the answer to the latest request. */
    public boolean isAnswered() {
        return answered.getSerial() != 0 && unanswered.isEmpty();
    }

    /** When the oldest request that has no answer yet was made. */
    public long askedAt() {
        return askedAt;
    }

    /** Whether the relay is ready to serve this receiver. */
    public boolean carries(Recipient recipient) {
        return equals(recipient.ready);
    }

    /** Means this receiver for this lease. It keeps the path that it has until the relay is ready for it. */
    public void plan(Recipient recipient, long now) {
        if (recipient.planned != null) {
            recipient.planned.unplan(recipient);
        }
        recipient.planned = this;
        recipient.plannedAt = now;
        planned.add(recipient);
    }

    /** Takes this receiver off the lease at once. */
    public void drop(Recipient recipient) {
        unplan(recipient);
        if (carried.remove(recipient)) {
            recipient.ready = null;
        }
    }

    /** Asks for this many copies beyond the receivers that the lease has, as a policy that probes for room does. */
    public void setExtraCopies(int copies) {
        extraCopies = copies;
    }

    /** The relay's round trip to a receiver; 0 while it has no path there. */
    public long roundTripNanos(Recipient recipient) {
        for (int i = 0; i < grantedRequest.getReceiversCount(); i++) {
            if (grantedRequest.getReceivers(i) == recipient.contact().member()) {
                return millis(Math.max(0, Math.min(grant.getRoundTripMillis(i), LONGEST_ROUND_TRIP_MILLIS)));
            }
        }
        return 0;
    }

    /** The receiver is meant for another path, and stays on this one until that is ready. */
    void unplan(Recipient recipient) {
        if (planned.remove(recipient)) {
            recipient.planned = null;
        }
    }

    boolean isEmpty() {
        return planned.isEmpty() && carried.isEmpty();
    }

    /** Ends the lease. */
    public void dropAll() {
        List.copyOf(planned).forEach(this::drop);
        List.copyOf(carried).forEach(this::drop);
        extraCopies = 0;
    }

    /** Returns the request that the grant is the first answer to, if it is one. */
    @Nullable
    LeaseRequest onGrant(LeaseGrant grant, long now) {
        LeaseRequest first = null;
        while (!unanswered.isEmpty() && unanswered.getFirst().getSerial() - grant.getSerial() <= 0) {
            answered = unanswered.remove();
            first = answered;
            askedAt = now;
        }
        if (answered.getSerial() != grant.getSerial()
                || answered.getReceiversCount() != grant.getRoundTripMillisCount()) {
            return null;
        }
        granted = Math.max(0, Math.min(grant.getCopies(), Math.min(answered.getCopies(), asked())));
        this.grant = grant;
        grantedRequest = answered;
        return first;
    }

    /** Brings {@link #carried} into line with what the relay has granted and can reach. */
    void settle() {
        int room = contact != null && contact.isReachable() ? granted : 0;
        for (int i = carried.size() - 1; i >= 0; i--) {
            Recipient recipient = carried.get(i);
            boolean superseded =
                    recipient.planned == null && (recipient.own == null || !recipient.own.carried.isEmpty());
            recipient.relayRoundTripNanos = roundTripNanos(recipient);
            if (i >= room || superseded || recipient.relayRoundTripNanos == 0) {
                carried.remove(i).ready = null;
            }
        }
        for (int i = 0; i < planned.size() && carried.size() < room; i++) {
            Recipient recipient = planned.get(i);
            if (!carries(recipient) && roundTripNanos(recipient) > 0) {
                if (recipient.ready != null) {
                    recipient.ready.carried.remove(recipient);
                }
                recipient.ready = this;
                recipient.relayRoundTripNanos = roundTripNanos(recipient);
                carried.add(recipient);
            }
        }
    }

    /** Tells the directory and the relay whatever has changed. */
    void negotiate(OutboundStream stream, IntSupplier serials, Mesh mesh, Directory directory, long now) {
        if (now < renewBridgeAt && isAsRequested(stream)) {
            return;
        }
        List<Integer> listed = new ArrayList<>(planned.size());
        planned.forEach(recipient -> listed.add(recipient.contact().member()));
        for (Recipient leaving : carried) {
            if (!equals(leaving.planned)) {
                listed.add(leaving.contact().member());
            }
        }
        if (now >= renewBridgeAt) {
            bridged.clear();
            renewBridgeAt = now + BRIDGE_RENEWAL_NANOS;
        }
        if (!bridged.containsAll(listed)) {
            directory.bridge(Bridge.newBuilder()
                    .setRelay(relay)
                    .addAllReceivers(listed.stream().filter(bridged::add).toList())
                    .build());
        }
        int copies = listed.size() + extraCopies;
        boolean same = copies == asked()
                && listed.equals(request.getReceiversList())
                && (copies == 0 || stream.copyBytesPerSecond() == request.getCopyBytesPerSecond());
        if (contact == null || same || (copies > 0 && unanswered.size() >= MOST_UNANSWERED)) {
            return;
        }
        boolean onlyReleases =
                copies > 0 && copies < asked() && request.getReceiversList().containsAll(listed);
        if (isAnswered()) {
            askedAt = now;
        }
        request = LeaseRequest.newBuilder()
                .setChannel(stream.channel().getNumber())
                .setSerial(serials.getAsInt())
                .setCopies(copies)
                .setCopyBytesPerSecond(stream.copyBytesPerSecond())
                .setUpdatesPerSecond(stream.updatesPerSecond())
                .addAllReceivers(listed)
                .build();
        granted = Math.min(granted, copies);
        unanswered.add(request);
        directory.wantStanding(contact, false);
        mesh.uplink()
                .tell(
                        contact,
                        Control.newBuilder().setLeaseRequest(request),
                        onlyReleases ? now + RELEASE_DELAY_NANOS : now);
    }

    /** The usual case, which must cost little: nothing has changed since the last request. */
    private boolean isAsRequested(OutboundStream stream) {
        if (planned.size() + extraCopies != asked()
                || planned.size() != request.getReceiversCount()
                || stream.copyBytesPerSecond() != request.getCopyBytesPerSecond()) {
            return false;
        }
        for (int i = 0; i < planned.size(); i++) {
            if (planned.get(i).contact().member() != request.getReceivers(i)) {
                return false;
            }
        }
        for (int i = 0; i < carried.size(); i++) {
            if (!equals(carried.get(i).planned)) {
                return false;
            }
        }
        return true;
    }
}
