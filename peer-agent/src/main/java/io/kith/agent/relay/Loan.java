package io.kith.agent.relay;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.mesh.Contact;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.LeaseGrant;
import io.kith.protocol.rpc.LeaseRequest;
import io.kith.protocol.time.TokenBucket;
import org.jspecify.annotations.Nullable;

/** A lease as the relay holds it: what one source has asked for one stream, and what it has been granted. */
public final class Loan {
    /** After a grant shrinks, the old one holds until the source answers, and for this long at the most. */
    static final long NOTICE_NANOS = seconds(1);

    /** Updates that the source had already sent when it answered. */
    private static final long IN_FLIGHT_NANOS = millis(150);

    /** Room for a stream's jitter, and for its rate to rise before the source has asked again. */
    private static final double RATE_TOLERANCE = 1.2;

    private static final double BURST_SECONDS = 0.5;

    private final Contact source;
    private final long openedAt;
    private LeaseRequest request;
    private int cost;
    private int granted;
    private int formerlyGranted;
    /** The grant as the policy last let it stand. A request at a higher rate cannot stretch it, nor its notice. */
    private long agreedBytesPerSecond;

    private long formerBytesPerSecond;
    private long formerUntil;
    private TokenBucket allowance = new TokenBucket(0, 0);
    private long allowanceRate;

    long usedAt;

    /** Whether the relay ended it, and not the source. */
    boolean revoked;

    /** What the source was last told; null before the first answer. */
    @Nullable
    LeaseGrant told;

    Loan(Contact source, LeaseRequest request, int cost, long now) {
        this.cost = cost;
        this.source = source;
        this.request = request;
        this.openedAt = now;
        this.usedAt = now;
    }

    public Contact source() {
        return source;
    }

    public long openedAt() {
        return openedAt;
    }

    /** Copies of each update. */
    public int asked() {
        return request.getCopies();
    }

    public int granted() {
        return granted;
    }

    /** What one copy costs this relay. */
    public int copyBytesPerSecond() {
        return cost;
    }

    public long grantedBytesPerSecond() {
        return (long) granted * copyBytesPerSecond();
    }

    public void grant(int copies, long now) {
        if (copies < granted) {
            formerBytesPerSecond = allowedBytesPerSecond(now);
            formerlyGranted = allowedCopies(now);
            formerUntil = now + (copies >= asked() ? IN_FLIGHT_NANOS : NOTICE_NANOS);
        }
        granted = copies;
    }

    /** The policy has had its say. Returns the grant. */
    long agree() {
        agreedBytesPerSecond = grantedBytesPerSecond();
        return agreedBytesPerSecond;
    }

    LeaseRequest request() {
        return request;
    }

    /** Whether its source has been told of all that it asked for. */
    boolean isSettled() {
        return told != null
                && told.getSerial() == request.getSerial()
                && told.getCopies() == asked()
                && !told.getRoundTripMillisList().contains(0);
    }

    void update(LeaseRequest request, int cost, long now) {

        this.cost = cost;
        this.request = request;
        revoked = false;
        if (asked() <= granted) {
            formerUntil = Math.min(formerUntil, now + IN_FLIGHT_NANOS);
            grant(asked(), now);
        }
    }

    int allowedCopies(long now) {
        return now < formerUntil ? Math.max(granted, formerlyGranted) : granted;
    }

    private long allowedBytesPerSecond(long now) {
        return Math.max(agreedBytesPerSecond, now < formerUntil ? formerBytesPerSecond : 0);
    }

    /** Whether one more copy of this size is within the lease. */
    boolean spend(int bytes, long now) {
        long rate = allowedBytesPerSecond(now);
        if (rate != allowanceRate) {
            allowanceRate = rate;
            allowance = allowance.resized(
                    rate * RATE_TOLERANCE, rate * BURST_SECONDS + allowedCopies(now) * Limits.DATAGRAM_BYTES, now);
        }
        return allowance.take(bytes, now);
    }
}
