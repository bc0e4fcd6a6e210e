package io.kith.gateway.fanout;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.Limits;
import io.kith.protocol.rpc.Route;
import io.kith.protocol.time.TokenBucket;
import io.kith.protocol.wire.Bands;
import io.kith.protocol.wire.SealedUpdate;
import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One stream as it enters the gateway: its route and its rate limits. */
final class Inflow {
    /** A source that keeps to the limits still arrives in bunches, after a stall on the way. */
    private static final int BURST_SECONDS = 2;

    private static final long KEEP_NANOS = seconds(1);
    private static final long THINNING_PERIOD_NANOS = seconds(2);

    private final int source;
    private final TokenBucket reroutes;
    private final TokenBucket updates =
            new TokenBucket(Limits.UPDATES_PER_SECOND, BURST_SECONDS * Limits.UPDATES_PER_SECOND);
    private TokenBucket bytes = new TokenBucket(0, 0);
    private int bytesPerSecond;
    private int[] route = {};
    private int @Nullable [] divisors;
    private @Nullable Route deferred;
    private @Nullable SealedUpdate kept;
    private long keptAt;
    private boolean keptIsWanted;
    private long thinnedSince;
    private int offered;
    private int thinned;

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

    boolean hasRoute(long now) {
        applyDeferred(now);
        return route.length > 0;
    }

    /** Distinct members other than the source. They are looked up for each update, as they may be admitted later. */
    int[] receiversOf(SealedUpdate update) {
        int[] each = divisors;
        return each == null
                ? route
                : IntStream.range(0, route.length)
                        .filter(i -> Bands.isOwed(update.sequence(), route[i], each[i]))
                        .map(i -> route[i])
                        .toArray();
    }

    /** Keeps an update that found no route, for one that is on its way. False if that displaced another. */
    boolean keep(SealedUpdate update, long now) {
        boolean room = kept == null;
        kept = update;
        keptAt = now;
        return room;
    }

    /** The kept update, once, if the route that has since taken effect asked for it. */
    @Nullable
    SealedUpdate takeKept(long now) {
        if (route.length == 0) {
            return null;
        }
        SealedUpdate wanted = keptIsWanted && now - keptAt < KEEP_NANOS ? kept : null;
        kept = null;
        return wanted;
    }

    /** Notes what the budget did to an update. Returns the percentage dropped when a period ends, and otherwise 0. */
    int noteThinning(boolean dropped, long now) {
        if (thinned == 0) {
            thinnedSince = now;
            offered = 0;
        }
        offered++;
        thinned += dropped ? 1 : 0;
        if (now - thinnedSince < THINNING_PERIOD_NANOS) {
            return 0;
        }
        int percent = (100 * thinned + offered - 1) / offered;
        thinned = 0;
        return percent;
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
            Int2IntMap byMember = new Int2IntLinkedOpenHashMap();
            boolean divided = deferred.getDivisorsCount() > 0;
            for (int i = 0; i < deferred.getReceiversCount(); i++) {
                byMember.putIfAbsent(deferred.getReceivers(i), divided ? Math.max(1, deferred.getDivisors(i)) : 1);
            }
            byMember.remove(source);
            route = byMember.keySet().toIntArray();
            divisors = divided ? byMember.values().toIntArray() : null;
            keptIsWanted = deferred.getWithLatest();
            deferred = null;
        }
    }
}
