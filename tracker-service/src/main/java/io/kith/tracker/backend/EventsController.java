package io.kith.tracker.backend;

import io.kith.protocol.gossip.EventLimits;
import io.kith.service.rest.Problem;
import io.kith.tracker.replicas.OwnerCalls;
import io.kith.tracker.worlds.WorldStore;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Events")
class EventsController {
    record EventRequest(
            @Schema(description = "The payload, to be sent as UTF-8") @Nullable
            String text,

            @Schema(description = "The payload in Base64, in place of text") @Nullable
            String base64) {

        byte[] payload() {
            if ((text == null) == (base64 == null)) {
                throw Problem.badRequest("Give either 'text' or 'base64'");
            }
            try {
                return text != null
                        ? text.getBytes(StandardCharsets.UTF_8)
                        : Base64.getDecoder().decode(base64);
            } catch (IllegalArgumentException e) {
                throw Problem.badRequest("'base64' is not Base64");
            }
        }
    }

    private final OwnerCalls owner;

    EventsController(OwnerCalls owner) {
        this.owner = owner;
    }

    @Operation(summary = "Announce an event to every player who is in the world now")
    @PostMapping("/v1/worlds/{world}/events")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void announceEvent(@PathVariable String world, @RequestBody EventRequest request) {
        byte[] payload = request.payload();
        try {
            EventLimits.checkPayload(payload.length);
        } catch (IllegalArgumentException tooLong) {
            throw Problem.badRequest(String.valueOf(tooLong.getMessage()));
        }
        if (!owner.announce(world, payload).orElseThrow(() -> WorldStore.noSuchWorld(world))) {
            throw new Problem(
                    HttpStatus.TOO_MANY_REQUESTS,
                    "A backend announces at most " + EventLimits.BACKEND_EVENTS_PER_WINDOW + " events to a world in "
                            + EventLimits.WINDOW_MILLIS / 1000 + " s");
        }
    }
}
