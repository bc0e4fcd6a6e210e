package io.kith.tracker.backend;

import io.kith.service.rest.Page;
import io.kith.service.rest.Paging;
import io.kith.service.rest.Problem;
import io.kith.tracker.core.Inspector;
import io.kith.tracker.core.PlayerView;
import io.kith.tracker.core.Point;
import io.kith.tracker.core.WorldCensus;
import io.kith.tracker.replicas.Inquiry;
import io.kith.tracker.replicas.OwnerCalls;
import io.kith.tracker.worlds.Ejections;
import io.kith.tracker.worlds.WorldStore;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/worlds/{world}")
@Tag(name = "Players")
class PlayersController {
    private static final int SNAPSHOT_PLAYERS = 2000;

    /**
     * A world at one moment.
     *
     * @param truncated whether {@code players} holds only the first of {@code playerCount}
     */
    record Snapshot(
            String world,
            long epoch,
            int playerCount,
            int unlocatedCount,
            long leases,
            WorldCensus.Bytes bytes,
            List<PlayerView> players,
            boolean truncated) {}

    record Destination(
            @Nullable Double x,
            @Nullable Double y,
            @Nullable Double z) {
        Point checked() {
            return new Point(
                    Measures.coordinate("x", x),
                    Measures.coordinate("y", y),
                    z == null ? 0 : Measures.coordinate("z", z));
        }
    }

    private final OwnerCalls owner;
    private final Ejections ejections;

    PlayersController(OwnerCalls owner, Ejections ejections) {
        this.owner = owner;
        this.ejections = ejections;
    }

    @Operation(summary = "Read a player's position, region and receivers")
    @GetMapping("/players/{player}")
    PlayerView getPlayer(@PathVariable String world, @PathVariable String player) {
        return list(new Inquiry(world, player, 1, false)).players().stream()
                .filter(view -> view.player().equals(player))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("'" + player + "' is not in the world '" + world + "'"));
    }

    @Operation(summary = "List a world's players, by id")
    @GetMapping("/players")
    Page<PlayerView> listPlayers(@PathVariable String world, Paging paging) {
        // The least string that sorts after the cursor's.
        Inspector.Listing listing = list(new Inquiry(world, paging.afterKey() + '\0', paging.size(), false));
        List<PlayerView> players = new ArrayList<>(listing.players());
        if (!listing.more()) {
            return new Page<>(players, null);
        }
        // A page of crowded players is cut short to bound its size. A row beyond its end says that more follow.
        players.add(players.get(0));
        return new Paging(paging.after(), listing.players().size()).page(players, PlayerView::player);
    }

    @Operation(summary = "Eject a player, and revoke its tokens and all tickets minted so far")
    @DeleteMapping("/players/{player}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void ejectPlayer(@PathVariable String world, @PathVariable String player) {
        if (!owner.change(world, () -> ejections.eject(world, player))) {
            throw WorldStore.noSuchWorld(world);
        }
    }

    @Operation(summary = "Announce a teleport or a respawn, which the world's maxSpeed would otherwise not allow")
    @PostMapping("/players/{player}/teleports")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void announceTeleport(@PathVariable String world, @PathVariable String player, @RequestBody Destination to) {
        if (!owner.teleport(world, player, to.checked())) {
            throw WorldStore.noSuchWorld(world);
        }
    }

    @Operation(summary = "Read positions, paths and totals; agents report their paths for 10 s after each call")
    @GetMapping("/snapshot")
    Snapshot getSnapshot(@PathVariable String world) {
        Inspector.Listing listing = list(new Inquiry(world, "", SNAPSHOT_PLAYERS, true));
        WorldCensus census = listing.census();
        return new Snapshot(
                world,
                census.epoch(),
                census.players(),
                census.unlocated(),
                census.leases(),
                census.bytes(),
                listing.players(),
                listing.more());
    }

    private Inspector.Listing list(Inquiry inquiry) {
        return owner.list(inquiry).orElseThrow(() -> WorldStore.noSuchWorld(inquiry.world()));
    }
}
