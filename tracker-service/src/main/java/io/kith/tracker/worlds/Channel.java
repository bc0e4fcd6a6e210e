package io.kith.tracker.worlds;

import io.kith.protocol.rpc.ChannelSpec;

/**
 * One of a world's channels.
 *
 * @param maxKbps the top rate of one stream, in thousands of the game's own bits a second
 * @param priority higher is served first
 */
public record Channel(String name, double radius, int maxKbps, int priority) {
    ChannelSpec spec(int number) {
        return ChannelSpec.newBuilder()
                .setNumber(number)
                .setName(name)
                .setRadius(radius)
                .setMaxBytesPerSecond(maxKbps * (1000 / Byte.SIZE))
                .setPriority(priority)
                .build();
    }
}
