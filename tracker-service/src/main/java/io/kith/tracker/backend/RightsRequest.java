package io.kith.tracker.backend;

import io.kith.service.rest.Problem;
import io.kith.tracker.worlds.AllowedChannels;
import io.kith.tracker.worlds.Channel;
import io.kith.tracker.worlds.StoredWorld;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The channels that a backend allows a player, as they came. */
record RightsRequest(
        @Schema(description = "The channels on which the player may publish; the ticket's if left out") @Nullable
        List<@Nullable String> publish,

        @Schema(description = "The channels to which the player may listen; the ticket's if left out") @Nullable
        List<@Nullable String> listen) {

    /** A name that the world does not have is refused, since a misspelt one would silence the player. */
    AllowedChannels checked(StoredWorld world) {
        return new AllowedChannels(names("publish", publish, world), names("listen", listen, world));
    }

    private static @Nullable List<String> names(
            String field, @Nullable List<@Nullable String> given, StoredWorld world) {
        if (given == null) {
            return null;
        }
        List<String> known =
                world.channels().values().stream().map(Channel::name).toList();
        for (int i = 0; i < given.size(); i++) {
            String name = Problem.requireId(field + "[" + i + "]", given.get(i));
            if (!known.contains(name)) {
                throw Problem.badRequest(
                        "'" + field + "' names '" + name + "', which is not one of the world's channels");
            }
        }
        return known.stream().filter(given::contains).toList();
    }
}
