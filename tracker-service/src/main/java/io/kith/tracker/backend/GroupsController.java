package io.kith.tracker.backend;

import io.kith.tracker.replicas.OwnerCalls;
import io.kith.tracker.worlds.Memberships;
import io.kith.tracker.worlds.WorldStore;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/worlds/{world}")
@Tag(name = "Groups")
class GroupsController {
    record Members(List<String> members) {}

    record Groups(List<String> groups) {}

    private final WorldStore worlds;
    private final Memberships memberships;
    private final OwnerCalls owner;

    GroupsController(WorldStore worlds, Memberships memberships, OwnerCalls owner) {
        this.worlds = worlds;
        this.memberships = memberships;
        this.owner = owner;
    }

    @Operation(summary = "Put a player in a group, whether or not it has joined the world")
    @PutMapping("/groups/{group}/members/{player}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void addMember(@PathVariable String world, @PathVariable String group, @PathVariable String player) {
        owner.amend(world, () -> memberships.add(world, group, player));
    }

    @Operation(summary = "Take a player out of a group")
    @DeleteMapping("/groups/{group}/members/{player}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void removeMember(@PathVariable String world, @PathVariable String group, @PathVariable String player) {
        owner.amend(world, () -> memberships.remove(world, group, player));
    }

    @Operation(summary = "Take every player out of a group")
    @DeleteMapping("/groups/{group}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void disbandGroup(@PathVariable String world, @PathVariable String group) {
        owner.amend(world, () -> memberships.remove(world, group, null));
    }

    @Operation(summary = "List all of a group's members, by id")
    @GetMapping("/groups/{group}/members")
    Members listMembers(@PathVariable String world, @PathVariable String group) {
        return new Members(memberships.members(worlds.require(world).name(), group));
    }

    @Operation(summary = "List all of a player's groups, by id")
    @GetMapping("/players/{player}/groups")
    Groups listGroups(@PathVariable String world, @PathVariable String player) {
        return new Groups(memberships.groups(worlds.require(world).name(), player));
    }
}
