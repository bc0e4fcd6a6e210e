package io.kith.agent.driver;

import io.kith.agent.mesh.Channels;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.time.TokenBucket;

/** Holds one channel to its top rate, on the game's own thread, so that {@code publish} can say no at once. */
final class ChannelGate {
    final Lookout lookout;

    private final ChannelSpec spec;
    private final TokenBucket bytes;
    private final TokenBucket updates = new TokenBucket(Limits.UPDATES_PER_SECOND, Limits.UPDATES_PER_SECOND / 4.0);

    ChannelGate(ChannelSpec spec, Lookout lookout) {
        this.lookout = lookout;
        this.spec = spec;
        this.bytes = new TokenBucket(
                spec.getMaxBytesPerSecond(), Math.max(Limits.UPDATE_BYTES, spec.getMaxBytesPerSecond() / 2.0));
    }

    ChannelSpec spec() {
        return spec;
    }

    /** Whether the loop will wake by itself within the time that the channel lets an update wait. */
    boolean isAwaited(long now) {
        return lookout.looksBy(Channels.holdUntil(spec, now));
    }

    synchronized boolean admits(int payloadBytes, long now) {
        return updates.take(1, now) && bytes.take(payloadBytes, now);
    }
}
