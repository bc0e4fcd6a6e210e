package io.kith.social.relations;

import io.kith.service.rest.Page;
import io.kith.service.rest.Paging;
import io.kith.social.store.Blocks;
import io.kith.social.store.Players;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/players/{player}")
@Tag(name = "Friends and blocks")
class RelationsController {
    private final Relations relations;
    private final Players players;
    private final Blocks blocks;

    RelationsController(Relations relations, Players players, Blocks blocks) {
        this.relations = relations;
        this.players = players;
        this.blocks = blocks;
    }

    @Operation(summary = "Make two players friends of each other")
    @PutMapping("/friends/{other}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void befriend(@PathVariable String player, @PathVariable String other) {
        relations.befriend(player, other);
    }

    @Operation(summary = "End a friendship")
    @DeleteMapping("/friends/{other}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void unfriend(@PathVariable String player, @PathVariable String other) {
        relations.unfriend(player, other);
    }

    @Operation(summary = "List a player's friends, by id")
    @GetMapping("/friends")
    Page<String> friends(@PathVariable String player, Paging paging) {
        return paging.page(players.friendsOf(player, paging.afterKey(), paging.rows()), id -> id);
    }

    @Operation(summary = "Block another player, ending any friendship")
    @PutMapping("/blocks/{other}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void block(@PathVariable String player, @PathVariable String other) {
        relations.block(player, other);
    }

    @Operation(summary = "Lift a block")
    @DeleteMapping("/blocks/{other}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void unblock(@PathVariable String player, @PathVariable String other) {
        relations.unblock(player, other);
    }

    @Operation(summary = "List the players that a player has blocked, by id")
    @GetMapping("/blocks")
    Page<String> blocks(@PathVariable String player, Paging paging) {
        return paging.page(blocks.blockedBy(player, paging.afterKey(), paging.rows()), id -> id);
    }
}
