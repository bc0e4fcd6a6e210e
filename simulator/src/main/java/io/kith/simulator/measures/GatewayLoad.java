package io.kith.simulator.measures;

import io.kith.simulator.workload.Channel;
import java.util.List;

/**
 * What the gateway sent of each channel.
 *
 * @param copiesByChannel by the channel's number
 * @param updateBytes on the wire, of all datagrams that held an update
 */
public record GatewayLoad(List<Long> copiesByChannel, long updateBytes) {
    public static final GatewayLoad NONE = new GatewayLoad(List.of(), 0);

    long copies(Channel channel) {
        return channel.number() < copiesByChannel.size() ? copiesByChannel.get(channel.number()) : 0;
    }

    /** A datagram may hold several channels' updates, so its bytes are divided as those of their frames are. */
    double bytes(Channel channel, List<Channel> all) {
        return updateBytes
                * Tally.share(
                        frameBytes(channel),
                        all.stream().mapToLong(this::frameBytes).sum());
    }

    private long frameBytes(Channel channel) {
        return copies(channel) * WireCost.frameBytes(channel.bytes());
    }
}
