package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.time.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The default policy. It keeps one of the source's own copies free, so that a newcomer can be served directly at
 * once, and leases in the background to free it again. It hands back what it no longer needs.
 */
public final class LeaseAhead implements SourcePolicy {
    /** K in the paper: the candidates kept beside those that we lease from. */
    public static final int CANDIDATES = 10;

    private static final long ANSWER_NANOS = millis(2000);
    private static final long REACH_NANOS = millis(1500);
    private static final long SILENT_RELAY_AVOIDED_NANOS = seconds(30);

    /** How old offers may be while the stream is short of copies, and while it is merely close to that. */
    private static final long URGENT_OFFERS_NANOS = millis(400);

    private static final long STANDBY_OFFERS_NANOS = seconds(6);
    private static final long SLOWEST_OFFERS_NANOS = seconds(3);

    /** A surplus is handed back once it has lasted this long. */
    private static final long SURPLUS_NANOS = seconds(1);

    /** T_h in the paper: how often a stream that finds no spare capacity asks a full relay to prefer it. */
    private static final long CONTEST_NANOS = seconds(3);

    private static final long RESCUE_NANOS = millis(250);

    private final RelayChoice choice;
    private final int candidatesKept;
    private long rescueAt;
    private long tightAt;
    private long shortSince = Nanos.NEVER;
    private long contestedAt;
    private long sortedOffersOf = Nanos.LONG_AGO;

    public LeaseAhead() {
        this(Assignment.WHOLE_PATH, CANDIDATES);
    }

    public LeaseAhead(Assignment assignment, int candidatesKept) {
        this.choice = new RelayChoice(assignment);
        this.candidatesKept = candidatesKept;
    }

    @Override
    public int claim(OutboundStream stream) {
        return stream.audienceCopies() + reserve(stream);
    }

    @Override
    public void plan(OutboundStream stream, Candidates candidates, long now) {
        for (Lease lease : stream.leases()) {
            review(lease, candidates, now);
        }
        if (now >= rescueAt) {
            rescueAt = now + RESCUE_NANOS;
            rescue(stream, candidates, now);
        }
        int shortfall = shortfall(stream);
        while (shortfall > 0 && choice.extend(stream, candidates, shortfall, now)) {
            shortfall = shortfall(stream);
        }
        if (candidates.offeredAt() != sortedOffersOf) {
            sortedOffersOf = candidates.offeredAt();
            choice.keepBest(stream, candidates, candidatesKept, now);
        }
        seekOffers(stream, candidates, shortfall, now);
        if (shortfall >= -1) {
            tightAt = now;
        } else if (now - tightAt >= SURPLUS_NANOS) {
            handBack(stream, -shortfall - 1, now);
        }
        for (Lease lease : stream.leases()) {
            if (saving(lease) <= 0
                    && lease.plannedCount() > 0
                    && !lease.planned().get(0).isStranded(now)) {
                lease.drop(lease.planned().get(0));
            }
        }
    }

    /** The source's own copies that a lease saves. */
    static int saving(Lease lease) {
        return lease.plannedCount() - (lease.relayIsReceiver() ? 0 : 1);
    }

    /**
     * A copy is kept free only while someone is near. An idle copy on every uplink is a tenth of a crowd's capacity,
     * which costs the gateway far more than covering the odd player who appears from nowhere.
     */
    private static int reserve(OutboundStream stream) {
        return stream.approaching() > 0 ? 1 : 0;
    }

    /** How many more copies the plan needs than the uplink has. Receivers that only the gateway can serve share one. */
    private static int shortfall(OutboundStream stream) {
        double direct = 0;
        boolean gateway = false;
        for (Recipient recipient : stream.audience()) {
            gateway |= !recipient.contact().sharesAddress();
            direct += recipient.contact().sharesAddress() && !recipient.isCovered() ? recipient.copies() : 0;
        }
        int copies = Recipient.whole(direct);
        for (Lease lease : stream.leases()) {
            copies += lease.plannedCount() > 0 ? 1 : 0;
        }
        return copies + (gateway ? 1 : 0) + reserve(stream) - stream.slots();
    }

    /** Takes back the receivers that a relay has refused, or cannot reach. */
    private static void review(Lease lease, Candidates candidates, long now) {
        if (!lease.isAnswered()) {
            if (now - lease.askedAt() > ANSWER_NANOS) {
                candidates.avoid(lease.relay(), now + SILENT_RELAY_AVOIDED_NANOS);
                lease.dropAll();
            }
            return;
        }
        for (int i = lease.plannedCount() - 1; i >= 0; i--) {
            Recipient recipient = lease.planned().get(i);
            if (lease.carries(recipient)) {
                continue;
            }
            if (lease.plannedCount() > lease.granted()) {
                lease.drop(recipient);
            } else if (now - recipient.plannedAt() > REACH_NANOS) {
                recipient.shun(lease.relay());
                lease.drop(recipient);
            }
        }
        if (lease.contact != null && lease.contact.isOutOfReach(now)) {
            candidates.avoid(lease.relay(), now + SILENT_RELAY_AVOIDED_NANOS);
            lease.dropAll();
        }
    }

    /** Looks for relays that reach the receivers that we cannot. */
    private void rescue(OutboundStream stream, Candidates candidates, long now) {
        for (Recipient recipient : stream.audience()) {
            if (recipient.isMovable() && recipient.isStranded(now)) {
                Candidate relay = choice.rescuer(stream, candidates, recipient, now);
                if (relay == null) {
                    candidates.refresh(stream.copyBytesPerSecond(), STANDBY_OFFERS_NANOS, now);
                } else if (recipient.triesRescue(now)) {
                    stream.leaseWith(relay.member(), now).plan(recipient, now);
                    relay.reserve(stream.copyBytesPerSecond());
                }
            }
        }
    }

    private void seekOffers(OutboundStream stream, Candidates candidates, int shortfall, long now) {
        shortSince = shortfall > 0 ? Math.min(shortSince, now) : Nanos.NEVER;
        int least = 2 * stream.copyBytesPerSecond();
        if (shortfall > 0 && stream.audience().stream().anyMatch(Recipient::isMovable)) {
            // The longer a shortage lasts, the less likely that asking again will end it.
            long maxAge = Math.min(SLOWEST_OFFERS_NANOS, URGENT_OFFERS_NANOS + (now - shortSince) / 2);
            if (now - shortSince > CONTEST_NANOS) {
                candidates.scrape(stream.copyBytesPerSecond(), maxAge, now);
            } else {
                candidates.refresh(least, maxAge, now);
            }
            if (now - Math.max(shortSince, contestedAt) >= CONTEST_NANOS) {
                contestedAt = now;
                choice.contest(stream, candidates, shortfall, now);
            }
        } else if (shortfall >= -1 && stream.approaching() > 0) {
            candidates.refresh(least, STANDBY_OFFERS_NANOS, now);
        }
    }

    /** Ends the smallest lease if the source can take its receivers, and otherwise shrinks it. */
    private static void handBack(OutboundStream stream, int surplus, long now) {
        Lease smallest = RelayChoice.smallest(stream, now);
        if (smallest == null) {
            return;
        }
        List<Recipient> slowestFirst = new ArrayList<>(smallest.planned());
        slowestFirst.sort(Comparator.comparingLong(smallest::roundTripNanos).reversed());
        slowestFirst.stream()
                .filter(recipient -> !recipient.isStranded(now))
                .limit(saving(smallest) <= surplus + 1 ? slowestFirst.size() : surplus)
                .forEach(smallest::drop);
    }
}
