package io.kith.tracker.core;

import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Hello;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.Terms;
import io.kith.protocol.rpc.TicketClaims;
import io.kith.protocol.rpc.TokenClaims;
import io.kith.protocol.ticket.Notary;
import io.kith.protocol.ticket.RefusedException;
import java.time.Instant;

/**
 * What a hello's ticket or token says, once its signature and expiry have been checked.
 *
 * @param member 0 for a ticket
 * @param sinceMillis when the ticket was issued, or the token's join began
 */
public record Credential(String world, String player, int member, long sinceMillis, Terms terms) {
    public static Credential check(FromAgent first, Notary notary, Instant now) throws RefusedException {
        Hello hello = first.getHello();
        if (hello.hasTicket()) {
            TicketClaims ticket = notary.checkTicket(hello.getTicket(), now);
            return new Credential(
                    ticket.getWorld(), ticket.getPlayer(), 0, ticket.getIssuedAtMillis(), ticket.getTerms());
        }
        if (hello.hasToken()) {
            TokenClaims token = notary.checkToken(hello.getToken(), now);
            return new Credential(
                    token.getWorld(),
                    token.getPlayer(),
                    token.getMember(),
                    token.getJoinedAtMillis(),
                    token.getTerms());
        }
        throw new RefusedException(
                Refusal.REFUSAL_MALFORMED, "The first message must hold a hello with a ticket or a token");
    }

    public RefusedException noSuchWorld() {
        return new RefusedException(Refusal.REFUSAL_NO_SUCH_WORLD, "The world " + world + " no longer exists");
    }

    boolean resumes() {
        return member != 0;
    }
}
