package io.kith.agent.capacity;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.time.Nanos;

/**
 * Tells how long a ping queued on its way out, from two clocks that neither agree nor run at the same speed.
 *
 * <p>Its wait is its one-way delay less the least ever seen, in which the clocks' offset cancels. Their drift does not,
 * but no ping can have waited for longer than its round trip was above the least, and that needs only one clock.
 */
final class QueueGauge {
    /** A longer route is believed after one to two of these, and until then looks like a queue. */
    private static final long EPOCH_NANOS = seconds(150);

    private long leastRoundTrip = Nanos.NEVER;
    private long formerLeastRoundTrip = Nanos.NEVER;
    private long epochEndsAt;
    private int emptyOneWayMicros;

    long queueNanos(long sentAt, int arrivedMicros, long now) {
        int oneWayMicros = arrivedMicros - (int) (sentAt / 1000);
        if (now >= epochEndsAt) {
            formerLeastRoundTrip = leastRoundTrip;
            leastRoundTrip = Nanos.NEVER;
            epochEndsAt = now + EPOCH_NANOS;
        }
        leastRoundTrip = Math.min(leastRoundTrip, now - sentAt);
        long mostMicros = (now - sentAt - Math.min(leastRoundTrip, formerLeastRoundTrip)) / 1000;
        int queueMicros = (int) Math.max(0, Math.min(mostMicros, oneWayMicros - emptyOneWayMicros));
        emptyOneWayMicros = oneWayMicros - queueMicros;
        return 1000L * queueMicros;
    }
}
