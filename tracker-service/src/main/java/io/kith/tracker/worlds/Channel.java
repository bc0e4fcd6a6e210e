package io.kith.tracker.worlds;

import io.kith.protocol.rpc.ChannelSpec;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One of a world's channels. It has either a radius or a group prefix.
 *
 * @param groupPrefix how the ids of its groups start; empty where any group will do
 * @param maxKbps the top rate of one stream, in thousands of the game's own bits a second
 * @param priority higher is served first
 * @param bands the nearest first
 */
public record Channel(
        String name,
        @Nullable Double radius,
        @Nullable String groupPrefix,
        int maxKbps,
        int priority,
        boolean personal,
        int holdMicros,
        List<Band> bands) {
    /** Receivers beyond the distance {@code from} get one update in {@code oneIn}. */
    public record Band(double from, int oneIn) {}

    ChannelSpec spec(int number) {
        ChannelSpec.Builder spec = ChannelSpec.newBuilder()
                .setNumber(number)
                .setName(name)
                .setRadius(Objects.requireNonNullElse(radius, 0.0))
                .setGroup(groupPrefix != null)
                .setGroupPrefix(Objects.requireNonNullElse(groupPrefix, ""))
                .setMaxBytesPerSecond(maxKbps * (1000 / Byte.SIZE))
                .setPriority(priority)
                .setPersonal(personal)
                .setHoldMicros(holdMicros);
        bands.forEach(band -> spec.addBandEdges(band.from).addBandDivisors(band.oneIn));
        return spec.build();
    }
}
