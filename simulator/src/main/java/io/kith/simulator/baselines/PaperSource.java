package io.kith.simulator.baselines;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.source.Assignment;
import io.kith.agent.source.Candidate;
import io.kith.agent.source.Candidates;
import io.kith.agent.source.Lease;
import io.kith.agent.source.OutboundStream;
import io.kith.agent.source.Recipient;
import io.kith.agent.source.SourcePolicy;
import io.kith.protocol.time.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/**
 * Algorithm 1 of "Peer-Assisted Online Games with Social Reciprocity". Once in each slot it asks its candidates, the
 * lowest index first, for one copy more than they granted in full before, or else for what they did grant.
 *
 * <p>Where the paper leaves room, it is read in its own favour. Nothing is sent to a relay before it has agreed; a
 * receiver stays with its relay from slot to slot; a newcomer takes a copy that is granted and free, or a direct one,
 * at once; and a relay that has granted nothing costs the source no copy.
 */
final class PaperSource implements SourcePolicy {
    private static final int MOST_FIRST_ASKED = 4;

    /** Copies that a relay keeps for receivers that it may find during a slot, and the least worth offering. */
    static final int RESERVE = 2;

    private static final long MEETING_RENEWAL_NANOS = seconds(30);

    private final PaperSettings settings;
    private final ToDoubleFunction<Candidate> rank;
    private final Assignment assignment;
    private final RandomGenerator random;

    /** H in the paper, with what to ask of each. */
    private final Map<Integer, Helper> helpers = new LinkedHashMap<>();

    private long slotAt;
    private long offersSeen = Nanos.LONG_AGO;

    private static final class Helper {
        final Candidate candidate;

        /** x in the paper. */
        int asked;

        /** a in the paper; for a newcomer, x. */
        int granted;

        /** What this slot's round asked; 0 if it was left out. */
        int askedThisSlot;

        long meetAt;
        double rank;

        Helper(Candidate candidate, int firstAsked) {
            this.candidate = candidate;
            this.asked = firstAsked;
            this.granted = firstAsked;
        }
    }

    PaperSource(
            PaperSettings settings, ToDoubleFunction<Candidate> rank, Assignment assignment, RandomGenerator random) {
        this.settings = settings;
        this.rank = rank;
        this.assignment = assignment;
        this.random = random;
    }

    @Override
    public int claim(OutboundStream stream) {
        return stream.audience().size() + RESERVE;
    }

    @Override
    public void plan(OutboundStream stream, Candidates candidates, long now) {
        boolean hadNone = helpers.isEmpty();
        if (candidates.offeredAt() != offersSeen) {
            offersSeen = candidates.offeredAt();
            admit(candidates);
        }
        if (hadNone && stream.audience().size() > stream.slots()) {
            candidates.refresh(RESERVE * stream.copyBytesPerSecond(), settings.slotNanos(), now);
            slotAt = now;
        }
        if (now >= slotAt) {
            slotAt = now + settings.slotNanos();
            schedule(stream, candidates, now);
        }
        for (Helper helper : helpers.values()) {
            fill(stream, helper, now);
        }
        for (Lease lease : stream.leases()) {
            if (!helpers.containsKey(lease.relay())) {
                lease.dropAll();
            }
        }
    }

    /** New candidates come in, and those with the smallest grants go out until K are left. */
    private void admit(Candidates candidates) {
        helpers.values().removeIf(helper -> candidates.get(helper.candidate.member()) == null);
        for (Candidate candidate : candidates.all()) {
            helpers.computeIfAbsent(
                    candidate.member(), unused -> new Helper(candidate, 1 + random.nextInt(MOST_FIRST_ASKED)));
        }
        List<Helper> largestFirst = new ArrayList<>(helpers.values());
        largestFirst.sort(Comparator.comparingInt(helper -> -helper.granted));
        largestFirst.stream().skip(settings.candidates()).forEach(helper -> helpers.remove(helper.candidate.member()));
        candidates.all().removeIf(candidate -> !helpers.containsKey(candidate.member()));
    }

    private void schedule(OutboundStream stream, Candidates candidates, long now) {
        helpers.values().removeIf(helper -> candidates.get(helper.candidate.member()) == null);
        List<Helper> order = new ArrayList<>(helpers.values());
        order.forEach(helper -> helper.rank = rank.applyAsDouble(helper.candidate));
        order.sort(Comparator.<Helper>comparingDouble(helper -> helper.rank)
                .thenComparing(helper -> stream.recipient(helper.candidate.member()) == null));
        int copies = stream.slots();
        int unserved = stream.audience().size();
        boolean refused = false;
        for (Helper helper : order) {
            refused |= learn(helper, stream);
            boolean needed = copies >= 2 && copies < unserved;
            helper.askedThisSlot = needed ? helper.asked : 0;
            if (helper.askedThisSlot > 0) {
                copies--;
                unserved -= helper.asked + (stream.recipient(helper.candidate.member()) == null ? 0 : 1);
            } else if (needed) {
                // Nothing was asked and nothing refused, so the next slot probes for one.
                helper.asked = 1;
            }
            if (stream.audience().size() > stream.slots() && now >= helper.meetAt) {
                helper.meetAt = now + MEETING_RENEWAL_NANOS;
                candidates.meet(helper.candidate);
            }
        }
        if (stream.audience().size() > stream.slots()) {
            candidates.lookUpStandings();
            if (copies < unserved || refused) {
                candidates.refresh(RESERVE * stream.copyBytesPerSecond(), 0, now);
            }
        }
    }

    /** Line 8. Returns whether the relay granted less than it was asked. */
    private static boolean learn(Helper helper, OutboundStream stream) {
        Lease lease = stream.lease(helper.candidate.member());
        if (helper.askedThisSlot == 0 || lease == null) {
            return false;
        }
        helper.granted = lease.granted();
        boolean inFull = helper.granted >= helper.askedThisSlot;
        helper.asked = inFull ? Math.min(helper.askedThisSlot + 1, stream.leaseRoom()) : helper.granted;
        return !inFull;
    }

    /** Keeps as many receivers on the relay's lease as were asked for, where there are that many. */
    private void fill(OutboundStream stream, Helper helper, long now) {
        Lease held = stream.lease(helper.candidate.member());
        if (helper.askedThisSlot == 0) {
            if (held != null) {
                held.dropAll();
            }
            return;
        }
        Lease lease = held == null ? stream.leaseWith(helper.candidate.member(), now) : held;
        while (lease.plannedCount() > helper.askedThisSlot) {
            lease.drop(lease.planned().get(lease.plannedCount() - 1));
        }
        while (lease.plannedCount() < helper.askedThisSlot) {
            Optional<Recipient> next = stream.audience().stream()
                    .filter(recipient -> recipient.isMovable() && !recipient.shuns(lease.relay()))
                    .min(Comparator.comparingDouble(recipient -> assignment.cost(helper.candidate, recipient)));
            if (next.isEmpty()) {
                break;
            }
            lease.plan(next.get(), now);
        }
        lease.setExtraCopies(helper.askedThisSlot - lease.plannedCount());
    }
}
