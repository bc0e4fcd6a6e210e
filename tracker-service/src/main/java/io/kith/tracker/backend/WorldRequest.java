package io.kith.tracker.backend;

import io.kith.protocol.Limits;
import io.kith.service.rest.Problem;
import io.kith.tracker.worlds.AddressSharing;
import io.kith.tracker.worlds.Channel;
import io.kith.tracker.worlds.Rules;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The body that declares a world, as it came. */
record WorldRequest(
        @Schema(description = "Short for one channel, `state`, of this radius") @Nullable
        Double aoeRadius,

        @Nullable List<@Nullable ChannelRequest> channels,

        @Schema(
                requiredMode = Schema.RequiredMode.REQUIRED,
                allowableValues = {"anyone", "friends", "nobody"})
        @Nullable
        String addressSharing,

        @Schema(description = "What all gateways may send for the world, headers included; no limit if left out")
        @Nullable
        Long gatewayBudgetBytesPerSecond,

        @Schema(description = "The fastest that a player is believed to move, in units a second; no limit if left out")
        @Nullable
        Double maxSpeed) {
    Rules checked() {
        AddressSharing sharing = AddressSharing.named(addressSharing)
                .orElseThrow(() -> Problem.badRequest("'addressSharing' must be \"anyone\", \"friends\" or \"nobody\"."
                        + " It has no default, because it decides who sees a player's IP address"));
        if (gatewayBudgetBytesPerSecond != null && gatewayBudgetBytesPerSecond <= 0) {
            throw Problem.badRequest("'gatewayBudgetBytesPerSecond' must be above 0; leave it out for no limit");
        }
        return new Rules(
                sharing,
                checkedChannels(),
                gatewayBudgetBytesPerSecond,
                maxSpeed == null ? null : Measures.length("maxSpeed", maxSpeed));
    }

    private List<Channel> checkedChannels() {
        if ((aoeRadius == null) == (channels == null)) {
            throw Problem.badRequest("Give either 'aoeRadius' or 'channels'");
        }
        if (channels == null) {
            return List.of(ChannelRequest.state(Measures.length("aoeRadius", aoeRadius)));
        }
        if (channels.isEmpty() || channels.size() > Limits.CHANNELS) {
            throw Problem.badRequest("'channels' must hold from 1 to " + Limits.CHANNELS + " channels");
        }
        Map<String, Channel> byName = new LinkedHashMap<>();
        for (int i = 0; i < channels.size(); i++) {
            String field = "channels[" + i + "]";
            Channel channel = Problem.require(field, channels.get(i)).checked(field);
            if (byName.put(channel.name(), channel) != null) {
                throw Problem.badRequest("'" + field + ".name' repeats the name of an earlier channel");
            }
        }
        return List.copyOf(byName.values());
    }
}
