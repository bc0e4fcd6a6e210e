package io.kith.tracker.backend;

import io.kith.service.rest.Problem;
import io.kith.tracker.replicas.OwnerCalls;
import io.kith.tracker.worlds.AllowedChannels;
import io.kith.tracker.worlds.PlayerRights;
import io.kith.tracker.worlds.WorldStore;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/worlds/{world}/players/{player}/rights")
@Tag(name = "Rights")
class RightsController {
    private final WorldStore worlds;
    private final PlayerRights rights;
    private final OwnerCalls owner;

    RightsController(WorldStore worlds, PlayerRights rights, OwnerCalls owner) {
        this.worlds = worlds;
        this.rights = rights;
        this.owner = owner;
    }

    @Operation(summary = "Set the channels that a player may use, in place of what any of its tickets says")
    @PutMapping
    AllowedChannels putRights(
            @PathVariable String world, @PathVariable String player, @RequestBody RightsRequest request) {
        if (request.publish() == null && request.listen() == null) {
            throw Problem.badRequest("Give 'publish', 'listen' or both");
        }
        AllowedChannels allowed = request.checked(worlds.require(world));
        owner.amend(world, () -> rights.put(world, player, allowed));
        return allowed;
    }

    @Operation(summary = "Read the rights that have been set; a null list is left to the ticket")
    @GetMapping
    AllowedChannels getRights(@PathVariable String world, @PathVariable String player) {
        return rights.of(worlds.require(world).name(), player);
    }

    @Operation(summary = "Give a player the rights of its ticket again")
    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteRights(@PathVariable String world, @PathVariable String player) {
        owner.amend(world, () -> rights.put(world, player, AllowedChannels.UNSAID));
    }
}
