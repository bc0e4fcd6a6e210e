package io.kith.protocol.ticket;

import io.kith.protocol.rpc.TicketClaims;

/** Reads a ticket as its bearer does, with no key to check it. */
public final class Tickets {
    private Tickets() {}

    public static TicketClaims read(String ticket) throws RefusedException {
        TicketClaims claims = Envelope.parse(Envelope.TICKET, ticket).claims(TicketClaims.parser());
        if (claims.getTrackersCount() == 0) {
            throw Envelope.malformed(Envelope.TICKET, "it names no tracker");
        }
        return claims;
    }
}
