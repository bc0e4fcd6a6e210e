package io.kith.ledger.accounts;

import io.kith.ledger.crediting.Balance;
import io.swagger.v3.oas.annotations.media.Schema;

@Schema(name = "Account")
record AccountView(
        String player,

        @Schema(description = "Relayed by this player for others")
        long givenBytes,

        @Schema(description = "Relayed by others for this player")
        long takenBytes,

        @Schema(description = "Sent by gateways for this player")
        long gatewayBytes,

        @Schema(description = "Granted by a backend; each weighs as one byte given, in the priority alone")
        long points,

        @Schema(description = "given / (given + taken), or 0.5 with no history")
        double scr,

        @Schema(description = "From 0 to 1; a gateway that is over budget thins the lowest first")
        double priority) {

    static AccountView of(String player, Balance balance) {
        return new AccountView(
                player,
                balance.givenBytes(),
                balance.takenBytes(),
                balance.gatewayBytes(),
                balance.points(),
                balance.scr(),
                balance.priority());
    }
}
