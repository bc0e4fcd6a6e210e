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
    private int granted;
    private int formerlyGranted;
    private long formerUntil;
    private TokenBucket allowance = new TokenBucket(0, 0);
    private long allowedBytesPerSecond;

    long usedAt;

    /** Whether the relay ended it, and not the source. */
    boolean revoked;

    /** What the source was last told; null before the first answer. */
    @Nullable
    LeaseGrant told;

    Loan(Contact source, LeaseRequest request, long now) {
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

    public int copyBytesPerSecond() {
        return request.getCopyBytesPerSecond();
    }

    public long grantedBytesPerSecond() {
        return (long) granted * copyBytesPerSecond();
    }

    public void grant(int copies, long now) {
        if (copies < granted) {
            formerlyGranted = allowedCopies(now);
            formerUntil = now + (copies >= asked() ? IN_FLIGHT_NANOS : NOTICE_NANOS);
        }
        granted = copies;
    }

    LeaseRequest request() {
        return request;
    }

    void update(LeaseRequest request, long now) {
        // A former grant was for the former rate, so a request for more cannot stretch it.
        if (request.getCopyBytesPerSecond() > 2L * copyBytesPerSecond()) {
            formerUntil = now;
            granted = 0;
        }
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

    /** Whether one more copy of this size is within the lease. */
    boolean spend(int bytes, long now) {
        long rate = (long) allowedCopies(now) * copyBytesPerSecond();
        if (rate != allowedBytesPerSecond) {
            allowedBytesPerSecond = rate;
            allowance = allowance.resized(
                    rate * RATE_TOLERANCE, rate * BURST_SECONDS + allowedCopies(now) * Limits.DATAGRAM_BYTES, now);
        }
        return allowance.take(bytes, now);
    }
}
