package io.kith.ledger.receipts;

import io.kith.protocol.time.TokenBucket;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Keeps one player from filling the writers' queue, or the table of tallies, for everyone. The burst lets an agent
 * catch up after an outage.
 */
final class Throttle {
    static final int ITEMS_PER_SECOND = 256;

    private static final int BURST = 8192;

    /** What a call costs even when it is nearly empty. */
    private static final int LEAST_ITEMS = 16;

    /** The player who has been quiet longest is forgotten first, and its bucket would be full by then. */
    private static final int MOST_PLAYERS = 100_000;

    private final Map<String, TokenBucket> buckets = new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<String, TokenBucket> eldest) {
            return size() > MOST_PLAYERS;
        }
    };

    synchronized boolean admits(String player, int items, long now) {
        return buckets.computeIfAbsent(player, newcomer -> new TokenBucket(ITEMS_PER_SECOND, BURST))
                .take(Math.max(items, LEAST_ITEMS), now);
    }
}
