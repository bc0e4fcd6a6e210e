package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.Path;
import io.kith.agent.mesh.Contact;
import io.kith.protocol.time.Turns;
import io.kith.protocol.wire.Bands;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One receiver of a stream: the path that it is on, the lease that it is meant for, and what has failed it. */
public final class Recipient {
    private static final long FIRST_PENALTY_NANOS = millis(500);
    private static final long LONGEST_PENALTY_NANOS = seconds(60);
    private static final int MOST_SHUNNED = 8;

    /** Sums of thirds and fifths are not exact. */
    static final double ROUNDING = 1e-6;

    private final Contact contact;
    private final ArrayDeque<Integer> shunnedRelays = new ArrayDeque<>(0);
    final Turns turns;
    private long rescueAfter;
    private long rescuePauseNanos = FIRST_PENALTY_NANOS;
    private long directAfter;
    private long penaltyNanos = FIRST_PENALTY_NANOS;

    final PathWatch watch = new PathWatch();
    boolean inAudience;
    /** It gets one update in this many, for its distance. */
    int divisor = 1;

    Path path = Path.GATEWAY;

    /** The lease that the policy wants it on. */
    @Nullable
    Lease planned;

    long plannedAt;

    /** The lease that carries it, or could: the planned one once that is ready, and the former one until then. */
    @Nullable
    Lease ready;

    /** The round trip to it from the relay of {@link #ready}. */
    long relayRoundTripNanos;
    /** The lease for which this receiver is itself the relay. It takes its own copy from the one that it fans out. */
    @Nullable
    Lease own;

    Recipient(Contact contact) {
        this.contact = contact;
        this.turns = new Turns(Integer.toUnsignedLong(contact.member()));
    }

    /** The whole copies that a sum of {@link #copies} needs. */
    static int whole(double copies) {
        return (int) Math.ceil(copies - ROUNDING);
    }

    public Contact contact() {
        return contact;
    }

    public Path path() {
        return path;
    }

    public @Nullable Lease planned() {
        return planned;
    }

    public long plannedAt() {
        return plannedAt;
    }

    /** Whether it is on a lease as the relay or as a receiver, and so takes none of the source's own copies. */
    public boolean isCovered() {
        return planned != null || (own != null && own.plannedCount() > 0);
    }

    /** Whether a relay may be asked to serve it. */
    public boolean isMovable() {
        return contact.sharesAddress() && planned == null && own == null;
    }

    /** Whether that relay has failed to reach this receiver. */
    public boolean shuns(int relay) {
        return relay == contact.member() || shunnedRelays.contains(relay);
    }

    public void shun(int relay) {
        if (shunnedRelays.size() == MOST_SHUNNED) {
            shunnedRelays.removeFirst();
        }
        shunnedRelays.add(relay);
    }

    /** The copies of each update that it takes, on average. */
    double copies() {
        return 1.0 / divisor;
    }

    boolean isOwed(int sequence) {
        return Bands.isOwed(sequence, contact.member(), divisor);
    }

    /** Whether only a relay, or the gateway, can get updates to it. */
    boolean isStranded(long now) {
        return contact.isOutOfReach(now) || directAfter - now > FIRST_PENALTY_NANOS;
    }

    /** Whether to look for a relay that reaches it. Each try doubles the pause, since there may be none. */
    boolean triesRescue(long now) {
        if (now < rescueAfter) {
            return false;
        }
        rescuePauseNanos = now - rescueAfter > LONGEST_PENALTY_NANOS
                ? FIRST_PENALTY_NANOS
                : Math.min(2 * rescuePauseNanos, LONGEST_PENALTY_NANOS);
        rescueAfter = now + rescuePauseNanos;
        return true;
    }

    boolean isCalm() {
        return watch.isSettled()
                && Objects.equals(planned, ready)
                && (path != Path.GATEWAY || !contact.sharesAddress());
    }

    boolean canGoDirect(long now) {
        return now >= directAfter && contact.isReachable();
    }

    void directFailed(long now) {
        if (now - directAfter > LONGEST_PENALTY_NANOS) {
            penaltyNanos = FIRST_PENALTY_NANOS;
        }
        directAfter = now + penaltyNanos;
        penaltyNanos = Math.min(2 * penaltyNanos, LONGEST_PENALTY_NANOS);
    }
}
