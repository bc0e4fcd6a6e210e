package io.kith.agent.gossip;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.gossip.EventLimits;
import io.kith.protocol.gossip.Events;
import io.kith.protocol.gossip.Quota;
import io.kith.protocol.rpc.GossipTerms;
import io.kith.protocol.rpc.Pass;
import io.kith.protocol.rpc.Revocation;
import io.kith.protocol.rpc.Signed;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Drop;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which events are genuine, current and within the limits. It keeps the tracker's time. */
final class Gatekeeper {
    private static final int MOST_KNOWN_PASSES = 64;
    private static final int MOST_REVOCATIONS = 4096;
    /** An origin's clock runs behind the tracker's by the way between them. */
    private static final long JOIN_SLACK_MILLIS = 1000;

    private final Suite suite;
    private final Quota quota = new Quota();
    /** Verified lately. A signature costs half a millisecond, and whoever speaks once tends to speak again. */
    private final Set<Signed> knownPasses = new LinkedHashSet<>();

    private final Map<String, Long> revokedThroughMillis = new LinkedHashMap<>();
    private ByteString trackerKey = ByteString.EMPTY;
    private ByteString formerKey = ByteString.EMPTY;
    private long formerKeyUntil = Nanos.LONG_AGO;
    private long clockOffsetMillis;
    private long joinedAtMillis;

    Gatekeeper(Suite suite) {
        this.suite = suite;
    }

    void setClock(long trackerMillis, long now) {
        clockOffsetMillis = trackerMillis - now / Nanos.millis(1);
    }

    long millis(long now) {
        return clockOffsetMillis + now / Nanos.millis(1);
    }

    /** True if the tracker's key is a new one. The last one's word holds for as long as its events may be on the way. */
    boolean accept(GossipTerms terms, long now) {
        joinedAtMillis = terms.getJoinedAtMillis();
        terms.getRevocationsList().forEach(this::revoke);
        if (terms.getTrackerKey().equals(trackerKey)) {
            return false;
        }
        formerKey = trackerKey;
        formerKeyUntil = now + Nanos.millis(EventLimits.OLDEST_MILLIS);
        trackerKey = terms.getTrackerKey();
        knownPasses.clear();
        return true;
    }

    boolean maySend(String origin, long now) {
        return quota.maySend(origin, millis(now));
    }

    /** Older events are not for this player. */
    long sinceMillis() {
        return joinedAtMillis - JOIN_SLACK_MILLIS;
    }

    /** Whether others may still keep events from before this player joined. */
    boolean isNewcomer(long now) {
        return millis(now) - joinedAtMillis < EventLimits.KEPT_MILLIS;
    }

    /** Why an event must be dropped, or null. The cheapest checks come first. */
    @Nullable
    Drop check(Events.Read event, long now) {
        long atMillis = event.notice().getAtMillis();
        if (!EventLimits.isTimely(atMillis, millis(now))) {
            return Drop.REPLAYED;
        }
        if (!event.event().getAnnounced() && !isInForce(event.pass(), atMillis)) {
            return Drop.UNKNOWN_PLAYER;
        }
        if (!event.notice().hasRevocation() && !quota.mayForward(event.origin(), atMillis)) {
            return Drop.RATE_LIMITED;
        }
        return isGenuine(event, now) ? null : Drop.FORGED;
    }

    void admit(Events.Read event, long now) {
        if (event.notice().hasRevocation()) {
            revoke(event.notice().getRevocation());
        } else {
            quota.count(event.origin(), event.notice().getAtMillis(), millis(now));
        }
    }

    private boolean isInForce(Pass pass, long atMillis) {
        return atMillis <= pass.getIssuedAtMillis() + EventLimits.PASS_LIFE_MILLIS
                && pass.getIssuedAtMillis() > revokedThroughMillis.getOrDefault(pass.getPlayer(), -1L);
    }

    private boolean isGenuine(Events.Read event, long now) {
        boolean announced = event.event().getAnnounced();
        Signed pass = event.event().getPass();
        if (announced || !knownPasses.contains(pass)) {
            if (event.isVouchedBy(suite, trackerKey)) {
                knownPasses.add(pass);
                trim(knownPasses, MOST_KNOWN_PASSES);
            } else if (now >= formerKeyUntil || !event.isVouchedBy(suite, formerKey)) {
                return false;
            }
        }
        return announced || event.isSignedByItsPlayer(suite);
    }

    private void revoke(Revocation revocation) {
        revokedThroughMillis.merge(revocation.getPlayer(), revocation.getThroughMillis(), Math::max);
        trim(revokedThroughMillis.keySet(), MOST_REVOCATIONS);
    }

    private static void trim(Set<?> oldestFirst, int most) {
        if (oldestFirst.size() > most) {
            oldestFirst.remove(oldestFirst.iterator().next());
        }
    }
}
