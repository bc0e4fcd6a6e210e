package io.kith.ledger.crediting;

import io.kith.protocol.reciprocity.Reciprocity;
import io.kith.protocol.rpc.Standing;

/** One player's totals, or an addition to them. */
public record Balance(long givenBytes, long takenBytes, long gatewayBytes, long points) {
    public static final Balance ZERO = new Balance(0, 0, 0, 0);

    public double scr() {
        return Reciprocity.contributionRatio(givenBytes, takenBytes);
    }

    public double priority() {
        return Reciprocity.gatewayPriority(givenBytes, points, takenBytes, gatewayBytes);
    }

    /** How this player stands with another, given what it has relayed for that one and that one for it. */
    public Standing standing(Flow given, Flow taken) {
        return Standing.newBuilder()
                .setScr((float) scr())
                .setPcr((float) Reciprocity.contributionRatio(given.creditedBytes(), taken.creditedBytes()))
                .build();
    }

    Balance plus(Balance other) {
        return new Balance(
                givenBytes + other.givenBytes,
                takenBytes + other.takenBytes,
                gatewayBytes + other.gatewayBytes,
                points + other.points);
    }
}
