package io.kith.tracker.worlds;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a backend declares about a world.
 *
 * @param gatewayBudgetBytesPerSecond null for no limit
 * @param maxSpeed in units a second; null for no limit
 */
public record Rules(
        AddressSharing addressSharing,
        List<Channel> channels,
        @Nullable Long gatewayBudgetBytesPerSecond,
        @Nullable Double maxSpeed) {}
