package io.kith.social.circles;

import io.kith.protocol.rpc.Circle;
import io.kith.protocol.rpc.CircleQuery;
import io.kith.social.store.Players;
import io.kith.social.store.Writes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/players/{player}")
@Tag(name = "A player's data")
class PlayerDataController {
    /** Who has blocked the player is those players' own data, and is left out. */
    record Export(String player, List<String> friends, List<String> blocked) {}

    private final CircleReader circles;
    private final Writes writes;
    private final Players players;

    PlayerDataController(CircleReader circles, Writes writes, Players players) {
        this.circles = circles;
        this.writes = writes;
        this.players = players;
    }

    @Operation(summary = "All of a player's friends and blocks")
    @GetMapping("/export")
    Export export(@PathVariable String player) {
        CircleQuery whole =
                CircleQuery.newBuilder().setPlayer(player).setWithFriends(true).build();
        Circle circle = circles.read(List.of(whole)).getCircles(0);
        return new Export(player, circle.getFriendsList(), circle.getBlockedList());
    }

    @Operation(summary = "Erase a player, from other players' lists too")
    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void erase(@PathVariable String player) {
        writes.toMany(() -> players.erase(player));
    }
}
