package io.kith.tracker.backend;

import io.kith.service.rest.Page;
import io.kith.service.rest.Paging;
import io.kith.tracker.replicas.OwnerCalls;
import io.kith.tracker.worlds.AddressSharing;
import io.kith.tracker.worlds.Channel;
import io.kith.tracker.worlds.Rules;
import io.kith.tracker.worlds.StoredWorld;
import io.kith.tracker.worlds.WorldStore;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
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
@RequestMapping("/v1/worlds")
@Tag(name = "Worlds")
class WorldsController {
    record WorldAnswer(
            String world,
            AddressSharing addressSharing,
            List<ChannelAnswer> channels,
            @Nullable Long gatewayBudgetBytesPerSecond,
            @Nullable Double maxSpeed,
            Instant createdAt) {
        static WorldAnswer of(StoredWorld world) {
            List<ChannelAnswer> channels = new ArrayList<>();
            world.channels().forEach((number, channel) -> channels.add(ChannelAnswer.of(number, channel)));
            return new WorldAnswer(
                    world.name(),
                    world.addressSharing(),
                    channels,
                    world.gatewayBudgetBytesPerSecond(),
                    world.maxSpeed(),
                    Instant.ofEpochMilli(world.createdAtMillis()));
        }
    }

    record ChannelAnswer(
            int number,
            String name,
            @Nullable Double radius,
            boolean group,
            @Nullable String groupPrefix,
            int maxKbps,
            int priority,
            boolean personal,
            double holdMillis,
            List<Channel.Band> bands) {
        static ChannelAnswer of(int number, Channel channel) {
            return new ChannelAnswer(
                    number,
                    channel.name(),
                    channel.radius(),
                    channel.groupPrefix() != null,
                    channel.groupPrefix(),
                    channel.maxKbps(),
                    channel.priority(),
                    channel.personal(),
                    channel.holdMicros() / 1000.0,
                    channel.bands());
        }
    }

    private final WorldStore worlds;
    private final OwnerCalls owner;

    WorldsController(WorldStore worlds, OwnerCalls owner) {
        this.worlds = worlds;
        this.owner = owner;
    }

    @Operation(summary = "Create a world, or replace its rules while its players stay")
    @PutMapping("/{world}")
    WorldAnswer putWorld(@PathVariable String world, @RequestBody WorldRequest request) {
        Rules rules = request.checked();
        return WorldAnswer.of(owner.change(world, () -> worlds.put(world, rules)));
    }

    @Operation(summary = "Read a world's rules")
    @GetMapping("/{world}")
    WorldAnswer getWorld(@PathVariable String world) {
        return WorldAnswer.of(worlds.require(world));
    }

    @Operation(summary = "List the worlds, by name")
    @GetMapping
    Page<WorldAnswer> listWorlds(Paging paging) {
        return paging.page(
                worlds.after(paging.afterKey(), paging.rows()).stream()
                        .map(WorldAnswer::of)
                        .toList(),
                WorldAnswer::world);
    }

    @Operation(summary = "Delete a world, send its players away, and void its tickets")
    @DeleteMapping("/{world}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteWorld(@PathVariable String world) {
        if (!owner.change(world, () -> worlds.delete(world))) {
            throw WorldStore.noSuchWorld(world);
        }
    }
}
