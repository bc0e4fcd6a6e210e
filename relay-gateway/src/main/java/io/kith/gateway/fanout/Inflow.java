package io.kith.gateway.fanout;

import io.kith.protocol.Limits;
import io.kith.protocol.rpc.Route;
import io.kith.protocol.time.TokenBucket;
import org.jspecify.annotations.Nullable;

/** One stream as it enters the gateway: its route and its rate limits. */
final class Inflow {
    /** A source that keeps to the limits still arrives in bunches, after a stall on the way. */
    private static final int BURST_SECONDS = 2;

    private final int source;
    private final TokenBucket reroutes;
    private final TokenBucket updates =
            new TokenBucket(Limits.UPDATES_PER_SECOND, BURST_SECONDS * Limits.UPDATES_PER_SECOND);
    private TokenBucket bytes = new TokenBucket(0, 0);
    private int bytesPerSecond;
    private int[] route = {};
    private @Nullable Route deferred;

    /** @param reroutes shared by all of the source's streams */
    Inflow(int source, TokenBucket reroutes) {
        this.source = source;
        this.reroutes = reroutes;
    }

    /**
     * Replaces the route. The source sends each only once, so one that is over the limit is deferred, not dropped.
     *
     * @return false if an earlier one was still deferred, and so never took effect
     */
    boolean reroute(Route next, long now) {
        boolean overtook = deferred != null;
        deferred = next;
        applyDeferred(now);
        return !overtook;
    }

    /** Distinct members other than the source. They are looked up for each update, as they may be admitted later. */
    int[] route(long now) {
        applyDeferred(now);
        return route;
    }

    boolean allows(int payloadBytes, int maxBytesPerSecond, long now) {
        if (maxBytesPerSecond != bytesPerSecond) {
            bytesPerSecond = maxBytesPerSecond;
            double rate = (double) Integer.toUnsignedLong(maxBytesPerSecond);
            bytes = new TokenBucket(rate, BURST_SECONDS * Math.max(rate, Limits.UPDATE_BYTES));
        }
        return updates.take(1, now) && bytes.take(payloadBytes, now);
    }

    private void applyDeferred(long now) {
        if (deferred != null && reroutes.take(1, now)) {
            route = deferred.getReceiversList().stream()
                    .mapToInt(Integer::intValue)
                    .filter(member -> member != source)
                    .distinct()
                    .toArray();
            deferred = null;
        }
    }
}
