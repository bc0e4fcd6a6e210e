package io.kith.ledger.crediting;

/** One running total, as it was reported. */
sealed interface Claim {
    Tally.Key key();

    long subject();

    long bytes();

    /** A receiver's or a source's word on what a relay carried. */
    record Relayed(Tally.Key key, long subject, long bytes, Pair pair, Side side, Ceiling ceiling) implements Claim {}

    /** A gateway's word on what it carried for a player. */
    record Gateway(Tally.Key key, long subject, long bytes, String player) implements Claim {}

    enum Side {
        RECEIVED,
        HANDED;

        Flow flow(long bytes) {
            return this == RECEIVED ? new Flow(bytes, 0) : new Flow(0, bytes);
        }
    }

    /**
     * The most that one join can have seen of one stream, through all relays and over all tallies.
     *
     * @param sum where the tallies' sum is kept
     */
    record Ceiling(Tally.Key sum, long bytesPerSecond, long joinedAtMillis) {
        long bytesAt(long millis) {
            return (long) ((double) bytesPerSecond * Math.max(0, millis - joinedAtMillis) / 1000);
        }
    }
}
