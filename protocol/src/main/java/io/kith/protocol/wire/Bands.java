package io.kith.protocol.wire;

/** Which updates a receiver in a far band gets. Sources and gateways must agree on it. */
public final class Bands {
    private Bands() {}

    /** Receivers of a band take turns, so that the sender's load is even. */
    public static boolean isOwed(int sequence, int member, int divisor) {
        return divisor == 1 || Math.floorMod(sequence + member, divisor) == 0;
    }
}
