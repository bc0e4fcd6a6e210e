package io.kith.tracker.backend;

import io.kith.protocol.rpc.TicketClaims;
import io.kith.protocol.ticket.Notary;
import io.kith.service.rest.Problem;
import io.kith.tracker.core.Tuning;
import io.kith.tracker.loop.Addresses;
import io.kith.tracker.worlds.Ejections;
import io.kith.tracker.worlds.WorldStore;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Clock;
import java.time.Instant;
import java.util.Objects;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Tickets")
class TicketsController {
    private static final int USUAL_SECONDS = 300;

    record TicketAnswer(String ticket, Instant expiresAt) {}

    private final WorldStore worlds;
    private final Ejections ejections;
    private final Addresses addresses;
    private final Notary notary;
    private final Clock clock;

    TicketsController(WorldStore worlds, Ejections ejections, Addresses addresses, Notary notary, Clock clock) {
        this.worlds = worlds;
        this.ejections = ejections;
        this.addresses = addresses;
        this.notary = notary;
        this.clock = clock;
    }

    @Operation(summary = "Mint a ticket that admits one player to this world")
    @PostMapping("/v1/worlds/{world}/tickets")
    TicketAnswer mintTicket(
            @PathVariable String world, @RequestBody TicketRequest request, HttpServletResponse response) {
        String player = Problem.requireId("player", request.player());
        int seconds = Objects.requireNonNullElse(request.ttlSeconds(), USUAL_SECONDS);
        if (seconds < 1 || seconds > Tuning.LONGEST_TICKET_LIFE.toSeconds()) {
            throw Problem.badRequest("'ttlSeconds' must be from 1 to " + Tuning.LONGEST_TICKET_LIFE.toSeconds());
        }
        TicketClaims claims = TicketClaims.newBuilder()
                .setWorld(world)
                .setPlayer(player)
                .setIssuedAtMillis(ejections.ticketDate(world, player).orElseThrow(() -> WorldStore.noSuchWorld(world)))
                .setExpiresAtMillis(clock.instant().plusSeconds(seconds).toEpochMilli())
                .setTerms(request.terms(() -> worlds.require(world)))
                .addTrackers(addresses.publicTracker())
                .build();
        // A ResponseEntity would be flushed early, and so take two packets.
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        return new TicketAnswer(notary.ticket(claims), Instant.ofEpochMilli(claims.getExpiresAtMillis()));
    }
}
