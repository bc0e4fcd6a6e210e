package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.mesh.Contact;
import io.kith.protocol.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses relays. Everything is weighed in copies: those that a relay would take off the source's uplink, less what
 * its delay and its overhead are worth. The reciprocity index is worth less than one, so it decides only among relays
 * that are about as useful.
 */
final class RelayChoice {
    /** The round trip through a relay that is as bad as one copy fewer. */
    private static final double MILLIS_PER_COPY = 100;

    /** A relay that is not a receiver costs the world one copy more. */
    private static final double EXTRA_COPY = 0.7;

    /** For each copy that a relay could take later, up to a few. */
    private static final double ROOM_TO_GROW = 0.1;

    private static final int MOST_ROOM_COUNTED = 6;

    /** A path that is open saves a round trip to the tracker and one to the relay. */
    private static final double OPEN_PATH = 0.3;

    private static final double INDEX = 0.8;

    /** An offer's spare capacity is soon taken by others. */
    private static final long OFFER_LIFE_NANOS = seconds(15);

    private final Assignment assignment;

    private record Option(Candidate relay, List<Recipient> receivers, double worth) {}

    private record Costed(Recipient recipient, double cost) {}

    RelayChoice(Assignment assignment) {
        this.assignment = assignment;
    }

    /** Grows, opens or replaces one lease, to cover up to {@code shortfall} copies. False if no candidate helps. */
    boolean extend(OutboundStream stream, Candidates candidates, int shortfall, long now) {
        if (stream.slots() < 2 || candidates.all().stream().allMatch(each -> spareCopies(stream, each, now) == 0)) {
            return false;
        }
        List<Recipient> movable = movable(stream, now);
        // One copy stays free for the gateway. With the rest on leases, a new lease must take an old one's place.
        boolean full = leasesHeld(stream) >= stream.slots() - 1;
        Lease replaced = full ? smallest(stream, now) : null;
        if (movable.isEmpty() || (full && replaced == null)) {
            return false;
        }
        Option best = null;
        for (Candidate candidate : candidates.all()) {
            Option option = weigh(stream, candidate, movable, replaced, shortfall, now);
            if (option != null && (best == null || option.worth > best.worth)) {
                best = option;
            }
        }
        if (best == null) {
            return false;
        }
        Lease lease = stream.leaseWith(best.relay.member(), now);
        best.receivers.forEach(recipient -> lease.plan(recipient, now));
        best.relay.reserve(best.receivers.size() * stream.copyBytesPerSecond());
        return true;
    }

    /** With no spare capacity to be had, asks the relays that rank us above others for what those others hold. */
    void contest(OutboundStream stream, Candidates candidates, int shortfall, long now) {
        int wanted = shortfall;
        for (Lease lease : stream.leases()) {
            Candidate relay = candidates.get(lease.relay());
            int copies = Math.min(wanted, Math.min(lease.yieldable(), stream.leaseRoom() - lease.plannedCount()));
            if (relay != null && lease.isAnswered() && copies > 0) {
                cheapest(relay, movable(stream, now)).stream()
                        .limit(copies)
                        .forEach(costed -> lease.plan(costed.recipient, now));
                wanted -= copies;
            }
        }
    }

    /** Forgets all but the most promising candidates, and those that we lease from. */
    void keepBest(OutboundStream stream, Candidates candidates, int kept, long now) {
        List<Candidate> others = new ArrayList<>(candidates.all());
        others.removeIf(candidate -> stream.lease(candidate.member()) != null);
        others.sort(Comparator.comparingDouble(candidate -> candidate.roundTripMillis() / MILLIS_PER_COPY
                - 2 * ROOM_TO_GROW * spareCopies(stream, candidate, now)
                + (spareCopies(stream, candidate, now) < 2 ? Limits.RECEIVERS : 0)
                + (now - candidate.heardAt()) / (double) OFFER_LIFE_NANOS));
        others.stream().skip(kept).forEach(candidates.all()::remove);
        candidates.lookUpStandings();
    }

    /** The best relay to try for one receiver that the source cannot reach. */
    @Nullable
    Candidate rescuer(OutboundStream stream, Candidates candidates, Recipient stranded, long now) {
        boolean mayOpen = leasesHeld(stream) < stream.slots() - 1;
        Candidate best = null;
        double least = Double.POSITIVE_INFINITY;
        for (Candidate relay : candidates.all()) {
            Lease held = stream.lease(relay.member());
            Contact contact = relay.contact();
            if (stranded.shuns(relay.member())
                    || spareCopies(stream, relay, now) == 0
                    || (held == null ? !mayOpen : held.plannedCount() >= stream.leaseRoom())) {
                continue;
            }
            double cost = assignment.cost(relay, stranded) / MILLIS_PER_COPY
                    - (held == null ? 0 : EXTRA_COPY)
                    - (contact != null && contact.isReachable() ? OPEN_PATH : 0);
            if (cost < least) {
                least = cost;
                best = relay;
            }
        }
        return best;
    }

    /** Of the leases with a receiver that the source could take back, the one that saves least. */
    static @Nullable Lease smallest(OutboundStream stream, long now) {
        Lease smallest = null;
        for (Lease lease : stream.leases()) {
            if ((smallest == null || LeaseAhead.saving(lease) < LeaseAhead.saving(smallest))
                    && lease.planned().stream().anyMatch(recipient -> !recipient.isStranded(now))) {
                smallest = lease;
            }
        }
        return smallest;
    }

    private static int leasesHeld(OutboundStream stream) {
        int held = 0;
        for (Lease lease : stream.leases()) {
            held += lease.plannedCount() > 0 ? 1 : 0;
        }
        return held;
    }

    private @Nullable Option weigh(
            OutboundStream stream,
            Candidate relay,
            List<Recipient> movable,
            @Nullable Lease replaced,
            int shortfall,
            long now) {
        Lease held = stream.lease(relay.member());
        int planned = held == null ? 0 : held.plannedCount();
        int room = Math.min(spareCopies(stream, relay, now), stream.leaseRoom() - planned);
        if (room <= 0) {
            return null;
        }
        Recipient itself = stream.recipient(relay.member());
        boolean extraCopy = planned == 0 && (itself == null || itself.planned() != null);
        List<Recipient> receivers = new ArrayList<>();
        int overhead = extraCopy ? 1 : 0;
        if (planned == 0 && replaced != null) {
            receivers.addAll(replaced.planned());
            overhead += LeaseAhead.saving(replaced);
        }
        double worst = 0;
        for (Recipient inherited : receivers) {
            if (inherited.shuns(relay.member())) {
                return null;
            }
            worst = Math.max(worst, assignment.cost(relay, inherited));
        }
        for (Costed next : cheapest(relay, movable)) {
            if (receivers.size() >= Math.min(room, shortfall + overhead)) {
                break;
            }
            receivers.add(next.recipient);
            worst = Math.max(worst, next.cost);
        }
        int saved = receivers.size() - overhead;
        if (saved <= 0 || receivers.size() > room) {
            return null;
        }
        Contact contact = relay.contact();
        double worth = saved
                - worst / MILLIS_PER_COPY
                - (extraCopy ? EXTRA_COPY : 0)
                + ROOM_TO_GROW
                        * (planned > 0 ? MOST_ROOM_COUNTED : Math.min(room - receivers.size(), MOST_ROOM_COUNTED))
                + (contact != null && contact.isReachable() ? OPEN_PATH : 0)
                - INDEX * relay.index();
        return new Option(relay, receivers, worth);
    }

    private List<Costed> cheapest(Candidate relay, List<Recipient> movable) {
        List<Costed> costed = new ArrayList<>(movable.size());
        for (Recipient recipient : movable) {
            if (!recipient.shuns(relay.member())) {
                costed.add(new Costed(recipient, assignment.cost(relay, recipient)));
            }
        }
        costed.sort(Comparator.comparingDouble(Costed::cost));
        return costed;
    }

    private static int spareCopies(OutboundStream stream, Candidate relay, long now) {
        boolean stale = now - relay.heardAt() > OFFER_LIFE_NANOS && stream.lease(relay.member()) == null;
        return stale || !relay.mayBeReached(now) ? 0 : relay.spareBytesPerSecond() / stream.copyBytesPerSecond();
    }

    /** One that we cannot reach is likely out of a relay's reach too, and gets tries of its own. */
    private static List<Recipient> movable(OutboundStream stream, long now) {
        return stream.audience().stream()
                .filter(recipient -> recipient.isMovable() && !recipient.isStranded(now))
                .toList();
    }
}
