package io.kith.ledger.accounts;

import io.kith.protocol.reciprocity.Reciprocity;
import io.swagger.v3.oas.annotations.media.Schema;

@Schema(name = "Peer")
record PeerView(
        String peer,

        @Schema(description = "Relayed by the account's player for the peer")
        long givenBytes,

        @Schema(description = "Relayed by the peer for the account's player")
        long takenBytes,

        @Schema(description = "given / (given + taken), or 0.5 with no history")
        double pcr) {

    static PeerView of(Accounts.Exchange exchange) {
        long given = exchange.given().creditedBytes();
        long taken = exchange.taken().creditedBytes();
        return new PeerView(exchange.other(), given, taken, Reciprocity.contributionRatio(given, taken));
    }
}
