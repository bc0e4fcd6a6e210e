package io.kith.tracker.backend;

import io.kith.protocol.Limits;
import io.kith.service.rest.Problem;
import io.kith.tracker.core.Tuning;
import io.kith.tracker.worlds.AddressSharing;
import io.kith.tracker.worlds.Channel;
import io.kith.tracker.worlds.Rules;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
        Long gatewayBudgetBytesPerSecond) {
    /** Room for 60 updates of the largest size in a second. */
    private static final int USUAL_KBPS = 512;

    private static final int MOST_KBPS = 100_000;

    record ChannelRequest(
            @Nullable String name,
            @Nullable Double radius,

            @Schema(description = "The top rate of one stream, in the game's own bits", defaultValue = "512") @Nullable
            Integer maxKbps,

            @Schema(description = "Higher is served first", defaultValue = "0") @Nullable
            Integer priority) {}

    Rules checked() {
        AddressSharing sharing = AddressSharing.named(addressSharing)
                .orElseThrow(() -> Problem.badRequest("'addressSharing' must be \"anyone\", \"friends\" or \"nobody\"."
                        + " It has no default, because it decides who sees a player's IP address"));
        if (gatewayBudgetBytesPerSecond != null && gatewayBudgetBytesPerSecond <= 0) {
            throw Problem.badRequest("'gatewayBudgetBytesPerSecond' must be above 0; leave it out for no limit");
        }
        return new Rules(sharing, checkedChannels(), gatewayBudgetBytesPerSecond);
    }

    private List<Channel> checkedChannels() {
        if ((aoeRadius == null) == (channels == null)) {
            throw Problem.badRequest("Give either 'aoeRadius' or 'channels'");
        }
        if (channels == null) {
            return List.of(new Channel("state", radius("aoeRadius", aoeRadius), USUAL_KBPS, 0));
        }
        if (channels.isEmpty() || channels.size() > Limits.CHANNELS) {
            throw Problem.badRequest("'channels' must hold from 1 to " + Limits.CHANNELS + " channels");
        }
        Map<String, Channel> byName = new LinkedHashMap<>();
        for (int i = 0; i < channels.size(); i++) {
            String field = "channels[" + i + "]";
            Channel channel = channel(field, Problem.require(field, channels.get(i)));
            if (byName.put(channel.name(), channel) != null) {
                throw Problem.badRequest("'" + field + ".name' repeats the name of an earlier channel");
            }
        }
        return List.copyOf(byName.values());
    }

    private static Channel channel(String field, ChannelRequest given) {
        int kbps = Objects.requireNonNullElse(given.maxKbps, USUAL_KBPS);
        if (kbps < 1 || kbps > MOST_KBPS) {
            throw Problem.badRequest("'" + field + ".maxKbps' must be from 1 to " + MOST_KBPS);
        }
        return new Channel(
                Problem.requireId(field + ".name", given.name),
                radius(field + ".radius", given.radius),
                kbps,
                Objects.requireNonNullElse(given.priority, 0));
    }

    private static double radius(String field, @Nullable Double given) {
        double radius = Problem.require(field, given);
        if (!(radius >= Tuning.SMALLEST_RADIUS && radius <= Tuning.LARGEST_RADIUS)) {
            throw Problem.badRequest(
                    "'" + field + "' must be from " + Tuning.SMALLEST_RADIUS + " to " + (long) Tuning.LARGEST_RADIUS);
        }
        return radius;
    }
}
