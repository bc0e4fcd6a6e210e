package io.kith.service.grpc;

import io.grpc.Context;
import io.grpc.Status;
import io.kith.protocol.rpc.Acquaintance;
import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.TokenClaims;
import io.kith.protocol.ticket.Notary;
import java.util.List;
import java.util.Objects;

/** The agent whose token came with the current call to the ledger or the social graph. */
public final class Caller {
    static final Context.Key<Caller> KEY = Context.key("kith-caller");

    private static final int MOST_ACQUAINTANCES = 256;

    private final TokenClaims claims;
    private final Notary notary;

    Caller(TokenClaims claims, Notary notary) {
        this.claims = claims;
        this.notary = notary;
    }

    public static Caller current() {
        return Objects.requireNonNull(KEY.get(), "This is not a call from an agent");
    }

    public TokenClaims claims() {
        return claims;
    }

    /** The players' ids, in order. Refuses the call unless the tracker has introduced the caller to each. */
    public List<String> introducedTo(Acquaintances acquaintances) {
        Arguments.requireAtMost(MOST_ACQUAINTANCES, acquaintances.getPlayersCount(), "players");
        for (Acquaintance other : acquaintances.getPlayersList()) {
            if (!notary.vouches(claims, other.getPlayer(), other.getVoucher())) {
                throw Status.PERMISSION_DENIED
                        .withDescription("A voucher is not for this caller and that player")
                        .asRuntimeException();
            }
        }
        return acquaintances.getPlayersList().stream()
                .map(Acquaintance::getPlayer)
                .toList();
    }
}
