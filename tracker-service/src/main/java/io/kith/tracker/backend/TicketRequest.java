package io.kith.tracker.backend;

import io.kith.protocol.rpc.Grant;
import io.kith.protocol.rpc.Terms;
import io.kith.service.rest.Problem;
import io.kith.tracker.worlds.StoredWorld;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The body that asks for a ticket, as it came. */
record TicketRequest(
        @Schema(requiredMode = Schema.RequiredMode.REQUIRED) @Nullable
        String player,

        @Schema(description = "How long the ticket can be used to join", defaultValue = "300") @Nullable
        Integer ttlSeconds,

        @Schema(description = "The channels on which the player may publish; all if left out") @Nullable
        List<@Nullable String> publish,

        @Schema(description = "The channels to which the player may listen; all if left out") @Nullable
        List<@Nullable String> listen,

        @Schema(
                description = "`server` and `observer` are for the studio's own machines",
                allowableValues = {"player", "server", "observer"},
                defaultValue = "player")
        @Nullable
        String role,

        @Schema(description = "The radius of an observer's area") @Nullable
        Double radius) {

    /** A token repeats the lists, and must fit in a header. */
    private static final int MOST_GRANT_BYTES = 2048;

    /** The world is read only if the request names channels. */
    Terms terms(Supplier<StoredWorld> world) {
        Terms.Builder terms = Terms.newBuilder();
        switch (Objects.requireNonNullElse(role, "player")) {
            case "player" -> terms.setServer(false);
            case "server" -> terms.setServer(true);
            case "observer" -> terms.setServer(true).setObserverRadius(Measures.length("radius", radius));
            default -> throw Problem.badRequest("'role' must be \"player\", \"server\" or \"observer\"");
        }
        boolean observer = terms.getObserverRadius() > 0;
        if (!observer && radius != null) {
            throw Problem.badRequest("'radius' is only for an observer");
        }
        if (observer && publish != null && !publish.isEmpty()) {
            throw Problem.badRequest("An observer cannot publish");
        }
        if (publish != null || listen != null) {
            Grant grant =
                    new RightsRequest(publish, listen).checked(world.get()).grant();
            if (grant.getSerializedSize() > MOST_GRANT_BYTES) {
                throw Problem.badRequest(
                        "The names in 'publish' and 'listen' may take " + MOST_GRANT_BYTES + " bytes in all");
            }
            terms.setGrant(grant);
        }
        return terms.build();
    }
}
