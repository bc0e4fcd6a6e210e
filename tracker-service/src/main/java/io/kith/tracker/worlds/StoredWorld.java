package io.kith.tracker.worlds;

import io.kith.tracker.core.WorldSpec;
import java.util.Objects;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * A world's row, with its channels.
 *
 * @param channels by number
 */
public record StoredWorld(
        String name,
        long createdAtMillis,
        AddressSharing addressSharing,
        @Nullable Long gatewayBudgetBytesPerSecond,
        @Nullable Double maxSpeed,
        long version,
        SortedMap<Integer, Channel> channels) {
    public WorldSpec spec(long epoch) {
        return new WorldSpec(
                name,
                addressSharing.sharing,
                channels.entrySet().stream()
                        .map(entry -> entry.getValue().spec(entry.getKey()))
                        .toList(),
                Objects.requireNonNullElse(gatewayBudgetBytesPerSecond, 0L),
                createdAtMillis,
                epoch,
                Objects.requireNonNullElse(maxSpeed, 0.0));
    }
}
