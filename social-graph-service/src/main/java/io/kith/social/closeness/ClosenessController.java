package io.kith.social.closeness;

import io.kith.service.rest.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/players/{player}")
@Tag(name = "Closeness")
class ClosenessController {
    private static final int MOST_CLOSEST = 1000;

    record Closeness(double closeness) {}

    record ClosestFriends(List<Overlaps.Friend> items) {}

    private final Overlaps overlaps;

    ClosenessController(Overlaps overlaps) {
        this.overlaps = overlaps;
    }

    @Operation(summary = "The friends that two players share, over the friends that either has")
    @GetMapping("/closeness/{other}")
    Closeness closeness(@PathVariable String player, @PathVariable String other) {
        return new Closeness(overlaps.between(player, List.of(other)).get(0).closeness());
    }

    @Operation(summary = "A player's friends, the closest first")
    @GetMapping("/closest-friends")
    ClosestFriends closestFriends(@PathVariable String player, @RequestParam(defaultValue = "10") int limit) {
        if (limit < 1 || limit > MOST_CLOSEST) {
            throw Problem.badRequest("'limit' must be from 1 to " + MOST_CLOSEST);
        }
        return new ClosestFriends(overlaps.closestFriends(player, limit));
    }
}
