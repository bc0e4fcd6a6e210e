package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.time.TokenBucket;
import java.util.ArrayList;
import java.util.List;

/** Sends a stream's newcomers its latest update while that is still current, so that they need not wait for the next. */
final class CatchUp {
    private static final long CURRENT_NANOS = millis(110);

    private final StreamKeys keys;
    private final Dispatch dispatch;
    private final List<Recipient> newcomers = new ArrayList<>();

    /** A repeat counts against the channel's top rate at the gateway, so it gets only what the stream leaves of that. */
    private TokenBucket allowance = new TokenBucket(0, 0);

    private int maxBytesPerSecond;
    private byte[] payload = new byte[0];
    private int sequence;
    private int sentMillis;
    private long publishedAt = Nanos.LONG_AGO;

    CatchUp(StreamKeys keys, Dispatch dispatch) {
        this.keys = keys;
        this.dispatch = dispatch;
    }

    /** Keeps the plain payload of an update that goes to the whole audience, newcomers included. */
    void published(ChannelSpec channel, int sequence, int sentMillis, byte[] payload, long now) {
        if (channel.getMaxBytesPerSecond() != maxBytesPerSecond) {
            maxBytesPerSecond = channel.getMaxBytesPerSecond();
            allowance = new TokenBucket(maxBytesPerSecond, maxBytesPerSecond / 2.0);
        }
        allowance.take(payload.length, now);
        this.payload = payload;
        this.sequence = sequence;
        this.sentMillis = sentMillis;
        this.publishedAt = now;
        newcomers.clear();
    }

    void add(Recipient newcomer) {
        newcomers.add(newcomer);
    }

    void remove(Recipient gone) {
        newcomers.remove(gone);
    }

    void send(long now) {
        if (!newcomers.isEmpty() && now - publishedAt < CURRENT_NANOS && allowance.take(payload.length, now)) {
            dispatch.sendAgain(keys.seal(sequence, sentMillis, payload.clone()), newcomers, now);
        }
        newcomers.clear();
    }
}
