package io.kith.protocol.reciprocity;

/** Closeness, the two give-and-take ratios, and the index that blends them. */
public final class Reciprocity {
    /** Either ratio, for players with no history. */
    public static final double NEUTRAL = 0.5;

    /** With fewer friends in common, a player is told closeness 0: an exact value would give away who they are. */
    public static final int FEWEST_SHARED_FRIENDS_SHOWN = 3;

    /** Added to both sides of a priority, so that a newcomer's first bytes do not swing it. */
    private static final double PRIOR_BYTES = 1e6;

    private Reciprocity() {}

    /** The Jaccard similarity of two friend lists, from their sizes and the size of their overlap. */
    public static double closeness(int shared, int friendsOfOne, int friendsOfOther) {
        return shared == 0 ? 0 : (double) shared / (friendsOfOne + friendsOfOther - shared);
    }

    /** Closeness as a player may learn it. */
    public static double closenessShown(int shared, int friendsOfOne, int friendsOfOther) {
        return shared < FEWEST_SHARED_FRIENDS_SHOWN ? 0 : closeness(shared, friendsOfOne, friendsOfOther);
    }

    /** SCR over a player's totals, or PCR over one pair's. */
    public static double contributionRatio(long givenBytes, long takenBytes) {
        return givenBytes == 0 && takenBytes == 0 ? NEUTRAL : givenBytes / ((double) givenBytes + takenBytes);
    }

    /** How much another player deserves help: by its record with us as far as we are close, else with everyone. */
    public static double index(double closeness, double theirScr, double theirPcr) {
        return (1 - closeness) * theirScr + closeness * theirPcr;
    }

    /** A player's priority at a gateway that is over budget. Unlike SCR, it falls for one who only uses the gateway. */
    public static double gatewayPriority(long givenBytes, long points, long takenBytes, long gatewayBytes) {
        double credit = PRIOR_BYTES + givenBytes + points;
        return credit / (credit + PRIOR_BYTES + takenBytes + gatewayBytes);
    }
}
