package io.kith.ledger.crediting;

import java.util.UUID;

/**
 * How much of one running total has been counted.
 *
 * @param subject the fingerprint of whom and what the total is about
 * @param keepUntilMillis when it may be forgotten, in milliseconds since 1970
 */
public record Tally(long subject, long bytes, long keepUntilMillis) {
    /**
     * Names a tally.
     *
     * @param reporter the fingerprint of an agent's join or of a gateway's run
     * @param number the reporter's own. An agent's are never negative, which leaves those numbers for the ledger's
     *     sum of each stream's tallies
     */
    public record Key(UUID reporter, long number) {}
}
