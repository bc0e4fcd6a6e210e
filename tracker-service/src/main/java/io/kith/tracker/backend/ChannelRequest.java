package io.kith.tracker.backend;

import io.kith.service.rest.Problem;
import io.kith.tracker.worlds.Channel;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One channel of a {@link WorldRequest}, as it came. */
record ChannelRequest(
        @Schema(requiredMode = Schema.RequiredMode.REQUIRED) @Nullable
        String name,

        @Schema(description = "The audience is whoever is this close to the source") @Nullable
        Double radius,

        @Schema(
                description = "In place of a radius: the audience is whoever shares a group with the source",
                defaultValue = "false")
        @Nullable
        Boolean group,

        @Schema(description = "Only groups whose ids start with this count; any group if left out") @Nullable
        String groupPrefix,

        @Schema(description = "The top rate of one stream, in the game's own bits", defaultValue = "512") @Nullable
        Integer maxKbps,

        @Schema(description = "Higher is served first", defaultValue = "0") @Nullable
        Integer priority,

        @Schema(description = "A blocked pair never hear each other on it", defaultValue = "false") @Nullable
        Boolean personal,

        @Schema(description = "The longest that an update waits to share a datagram with others", defaultValue = "4")
        @Nullable
        Double holdMillis,

        @Schema(description = "Lower rates for receivers farther away, the nearest band first; none if left out")
        @Nullable
        List<@Nullable BandRequest> bands) {

    /** Room for 60 updates of the largest size in a second. */
    private static final int USUAL_KBPS = 512;

    private static final int MOST_KBPS = 100_000;
    private static final int USUAL_HOLD_MILLIS = 4;
    private static final int LONGEST_HOLD_MILLIS = 50;
    private static final int MOST_BANDS = 3;
    private static final int LARGEST_DIVISOR = 16;

    record BandRequest(
            @Schema(description = "The distance at which the band begins") @Nullable
            Double from,

            @Schema(description = "Receivers in the band get one update in this many") @Nullable
            Integer oneIn) {}

    /** What {@code aoeRadius} is short for. */
    static Channel state(double radius) {
        return new ChannelRequest("state", radius, null, null, null, null, null, null, null).checked("aoeRadius");
    }

    Channel checked(String field) {
        boolean ofGroup = Objects.requireNonNullElse(group, false);
        if (ofGroup == (radius != null)) {
            throw Problem.badRequest("Give either '" + field + ".radius' or \"group\": true");
        }
        if (!ofGroup && groupPrefix != null) {
            throw Problem.badRequest("'" + field + ".groupPrefix' needs \"group\": true");
        }
        String prefix = groupPrefix == null || groupPrefix.isEmpty()
                ? ""
                : Problem.requireId(field + ".groupPrefix", groupPrefix);
        double hold = Measures.between(
                field + ".holdMillis",
                Objects.<Number>requireNonNullElse(holdMillis, USUAL_HOLD_MILLIS),
                0,
                LONGEST_HOLD_MILLIS);
        return new Channel(
                Problem.requireId(field + ".name", name),
                ofGroup ? null : Measures.length(field + ".radius", radius),
                ofGroup ? prefix : null,
                (int) Measures.between(
                        field + ".maxKbps", Objects.requireNonNullElse(maxKbps, USUAL_KBPS), 1, MOST_KBPS),
                Objects.requireNonNullElse(priority, 0),
                Objects.requireNonNullElse(personal, false),
                (int) Math.round(hold * 1000),
                checkedBands(field + ".bands"));
    }

    private List<Channel.Band> checkedBands(String field) {
        if (bands == null || bands.isEmpty()) {
            return List.of();
        }
        if (radius == null || bands.size() > MOST_BANDS) {
            throw Problem.badRequest("'" + field + "' needs a radius, and holds at most " + MOST_BANDS + " bands");
        }
        List<Channel.Band> checked = new ArrayList<>();
        Channel.Band nearer = new Channel.Band(0, 1);
        for (int i = 0; i < bands.size(); i++) {
            String place = field + "[" + i + "]";
            BandRequest given = Problem.require(place, bands.get(i));
            Channel.Band band = new Channel.Band(Measures.length(place + ".from", given.from), (int)
                    Measures.between(place + ".oneIn", given.oneIn, 2, LARGEST_DIVISOR));
            if (band.from() <= nearer.from() || band.from() >= radius || band.oneIn() <= nearer.oneIn()) {
                throw Problem.badRequest(
                        "'" + place + "' must begin within the radius, and be farther and slower than the band before");
            }
            checked.add(band);
            nearer = band;
        }
        return checked;
    }
}
