package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.rpc.room.Strength;
import io.kith.protocol.time.Nanos;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Decides whom this member follows. It gives a host up only on its own evidence, so no claim unseats one that works. It
 * then turns to the best-ranked member that answers, and takes over if that is itself. Whatever that leaves wrong, such
 * as two hosts, is put right when the hosts hear each other and the weaker yields.
 */
final class Succession {
    /** How long a candidate has to take over, and a new host to seat this member. */
    private static final long TURN_NANOS = millis(1200);

    private static final long SEATING_NANOS = seconds(4);
    private static final long ASK_NANOS = millis(150);

    /** A pulse older than this says nothing of whom its sender follows now. */
    private static final long FRESH_NANOS = millis(2500);

    private static final Comparator<Strength> STRONGER = Comparator.comparing(Strength::getMajority)
            .thenComparingLong(Strength::getCensus)
            .thenComparingInt(Strength::getFollowers);

    private final Fellows fellows;
    private final Table table;
    private final Pulses pulses;
    private final Set<Integer> passedOver = new HashSet<>();
    private int host;
    private long since;
    private long seatedAt;
    private long ownedAt;
    private boolean merging;

    private int lostHost;
    private int awaited;
    private long awaitedSince;
    private long countedAt = Nanos.LONG_AGO;

    Succession(Fellows fellows, Table table, Pulses pulses) {
        this.fellows = fellows;
        this.table = table;
        this.pulses = pulses;
    }

    /** This member's own number if it is the host, and 0 while there is none. */
    int host() {
        return host;
    }

    boolean isHosting() {
        return host == fellows.self();
    }

    /** Whether this member came to its host from one that was still there. */
    boolean isMerging() {
        return merging;
    }

    /** Whether this member holds its host's roll, and is present in it. */
    boolean isSeated() {
        return table.roll().host() == host && table.roll().isPresent(fellows.self());
    }

    /** When it turned to its host, or lost it. */
    long since() {
        return since;
    }

    void follow(int next, long now) {
        merging = host != 0;
        host = next;
        since = now;
        seatedAt = now;
        ownedAt = now;
        Fellow fellow = fellows.get(next);
        if (fellow != null) {
            fellow.silentAt = Nanos.LONG_AGO;
            fellows.reopen(fellow, now);
            pulses.tell(fellow, now);
        }
    }

    Strength strength(long now) {
        Roll roll = table.roll();
        IntPredicate follows =
                member -> member == fellows.self() || (roll.isPresent(member) && names(member, host, now));
        return Strength.newBuilder()
                .setMajority(roll.isMajority(follows))
                .setCensus(roll.heading().getCensus())
                .setFollowers(count(follows))
                .build();
    }

    void review(long now) {
        if (isHosting()) {
            meetRivals(now);
        } else if (host != 0) {
            watchHost(now);
        }
        if (host == 0) {
            findHost(now);
        }
    }

    private void watchHost(long now) {
        Fellow fellow = fellows.living(host);
        if (isSeated()) {
            seatedAt = now;
        }
        boolean disowns = fellow != null && fellow.heardAt > since && fellow.pulse.getHost() != host;
        if (fellow == null || fellow.isSilent(now) || now - seatedAt > SEATING_NANOS) {
            giveUp(now);
        } else if (disowns
                && fellow.pulse.getHost() == fellows.self()
                && Integer.compareUnsigned(fellows.self(), host) < 0) {
            // Each has yielded to the other.
            follow(fellows.self(), now);
        } else if (disowns && isOpenTo(fellow.pulse.getHost(), now)) {
            follow(fellow.pulse.getHost(), now);
        } else if (disowns && fellow.heardAt - ownedAt > TURN_NANOS) {
            giveUp(now);
        } else if (disowns && now - fellow.heardAt > ASK_NANOS) {
            pulses.ask(fellow, now);
        } else if (now - Math.max(Math.max(seatedAt, countedAt), fellow.heardAt) > TURN_NANOS / 2) {
            // The new host may never have heard of this member. Whoever has, and hears it now, will put it forward.
            countedAt = now;
            pulses.callRoll(table.roll(), now, now);
        }
        ownedAt = disowns ? ownedAt : now;
    }

    private void giveUp(long now) {
        lostHost = host;
        host = 0;
        since = now;
        awaited = 0;
        passedOver.clear();
    }

    private void findHost(long now) {
        Fellow lost = fellows.living(lostHost);
        if (lost != null && lost.follows(lostHost, since + 1) && table.roll().host() == lostHost) {
            follow(lostHost, now);
            return;
        }
        if (lost != null && now - lost.heardAt > ASK_NANOS) {
            pulses.askGently(lost, now);
        }
        for (int candidate : table.roll().inLineAfter(lostHost).toList()) {
            if (candidate == fellows.self()) {
                break;
            }
            Fellow fellow = fellows.living(candidate);
            if (fellow != null && !passedOver.contains(candidate) && !fellow.isSilent(now) && await(fellow, now)) {
                return;
            }
            if (fellow != null && passedOver.add(candidate)) {
                pulses.callRoll(table.roll(), since, true, now);
            }
        }
        follow(fellows.self(), now);
    }

    /** Follows the candidate or its host, or waits for it to take over. False once it has had its turn. */
    private boolean await(Fellow candidate, long now) {
        if (awaited != candidate.member()) {
            awaited = candidate.member();
            awaitedSince = now;
        }
        int itsHost = candidate.pulse.getHost();
        if (now - candidate.heardAt < TURN_NANOS && itsHost != lostHost && isOpenTo(itsHost, now)) {
            follow(itsHost, now);
            return true;
        }
        if (now - candidate.heardAt > ASK_NANOS) {
            pulses.ask(candidate, now);
        }
        boolean staysWithLostHost = candidate.follows(lostHost, since + TURN_NANOS);
        if (now - since > TURN_NANOS && now - countedAt > TURN_NANOS) {
            countedAt = now;
            pulses.callRoll(table.roll(), since + TURN_NANOS, now);
        }
        return !staysWithLostHost && now - awaitedSince < TURN_NANOS;
    }

    /**
     * A rival's strength is its own word. A host with a majority therefore yields only to one whom a third of the room
     * is heard to follow, and a new one has a moment to gather its followers.
     */
    private void meetRivals(long now) {
        for (Fellow rival : fellows.all()) {
            if (!rival.follows(rival.member(), Math.max(since, now - Pulses.WATCH_NANOS)) || rival.profile == null) {
                continue;
            }
            if (now - countedAt > Pulses.WATCH_NANOS) {
                countedAt = now;
                pulses.callRoll(table.roll(), now, now);
            }
            if (now - rival.heardAt > ASK_NANOS) {
                pulses.ask(rival, now);
            }
            Strength own = strength(now);
            int backing = count(member -> names(member, rival.member(), now));
            boolean credible = own.getMajority()
                    ? table.roll().isOverAThird(backing)
                    : now - since > TURN_NANOS || backing > own.getFollowers();
            if (credible && outranks(rival, own)) {
                follow(rival.member(), now);
                fellows.in(table.roll()).forEach(follower -> pulses.askAfresh(follower, now));
                return;
            }
        }
    }

    private boolean outranks(Fellow rival, Strength own) {
        int order = STRONGER.compare(rival.pulse.getStrength(), own);
        order = order != 0 ? order : Long.compare(table.roll().heading().getTerm(), rival.pulse.getTerm());
        return order != 0 ? order > 0 : Integer.compareUnsigned(rival.member(), fellows.self()) < 0;
    }

    private boolean isOpenTo(int member, long now) {
        Fellow fellow = fellows.living(member);
        return fellow != null && fellow.profile != null && !fellow.isSilent(now);
    }

    private boolean names(int member, int itsHost, long now) {
        Fellow fellow = fellows.get(member);
        return fellow != null && fellow.follows(itsHost, now - FRESH_NANOS) && !fellow.isSilent(now);
    }

    private int count(IntPredicate members) {
        int count = 0;
        for (Entry entry : table.roll().entries()) {
            count += members.test(entry.member()) ? 1 : 0;
        }
        return count;
    }
}
