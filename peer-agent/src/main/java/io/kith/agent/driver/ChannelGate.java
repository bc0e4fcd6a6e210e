package io.kith.agent.driver;

import io.kith.protocol.Limits;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.time.TokenBucket;
import java.util.function.LongSupplier;

/** Holds one channel to its top rate, on the game's own thread, so that {@code publish} can say no at once. */
final class ChannelGate {
    private final ChannelSpec spec;
    private final TokenBucket bytes;
    private final TokenBucket updates = new TokenBucket(Limits.UPDATES_PER_SECOND, Limits.UPDATES_PER_SECOND / 4.0);

    ChannelGate(ChannelSpec spec) {
        this.spec = spec;
        this.bytes = new TokenBucket(
                spec.getMaxBytesPerSecond(), Math.max(Limits.UPDATE_BYTES, spec.getMaxBytesPerSecond() / 2.0));
    }

    ChannelSpec spec() {
        return spec;
    }

    synchronized boolean admits(int payloadBytes, LongSupplier clock) {
        long now = clock.getAsLong();
        return updates.take(1, now) && bytes.take(payloadBytes, now);
    }
}
