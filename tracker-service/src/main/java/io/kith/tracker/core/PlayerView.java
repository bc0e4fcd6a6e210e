package io.kith.tracker.core;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One player as an operator sees it.
 *
 * @param role {@code player}, {@code server} or {@code observer}
 * @param radius that of an observer's area
 * @param position null while the player is out of the world
 * @param located whether a gateway has heard from it
 * @param receivers those of any of its streams
 */
public record PlayerView(
        String player,
        String role,
        @Nullable Double radius,
        boolean connected,
        boolean located,
        @Nullable Position position,
        @Nullable Region region,
        long spareBytesPerSecond,
        int leases,
        List<String> receivers,
        List<Delivery> deliveries) {
    public record Position(double x, double y, double z) {}

    public record Region(long x, long y, long z) {}

    /**
     * The receivers of one stream that share a path.
     *
     * @param path {@code direct}, {@code relayed}, {@code gateway}, or {@code unknown} unless the world is watched
     * @param relay the player who relays, if the path is {@code relayed} and that player is still here
     */
    public record Delivery(
            String channel, String path, @Nullable String relay, List<String> receivers) {}
}
