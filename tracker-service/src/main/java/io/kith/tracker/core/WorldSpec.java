package io.kith.tracker.core;

import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.Sharing;
import java.util.List;

/**
 * A world as its backend declared it.
 *
 * @param gatewayBudgetBytesPerSecond 0 for no limit
 * @param createdAtMillis earlier tickets and tokens were for another world of the same name
 * @param epoch that of the lease by which this tracker owns the world
 * @param maxSpeed in units a second; 0 for no limit
 */
public record WorldSpec(
        String name,
        Sharing sharing,
        List<ChannelSpec> channels,
        long gatewayBudgetBytesPerSecond,
        long createdAtMillis,
        long epoch,
        double maxSpeed) {
    public WorldSpec {
        channels = List.copyOf(channels);
    }

    /** A world with no limit on speed. */
    public WorldSpec(
            String name,
            Sharing sharing,
            List<ChannelSpec> channels,
            long gatewayBudgetBytesPerSecond,
            long createdAtMillis,
            long epoch) {
        this(name, sharing, channels, gatewayBudgetBytesPerSecond, createdAtMillis, epoch, 0);
    }

    /** A world with no gateway budget that has always been there and never changes hands. */
    public WorldSpec(String name, Sharing sharing, List<ChannelSpec> channels) {
        this(name, sharing, channels, 0, 0, 1);
    }
}
