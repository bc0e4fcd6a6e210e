package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.sealing.RatchetKey;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.time.TokenBucket;
import io.kith.protocol.wire.SealedUpdate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Sends a stream's newcomers its latest update while that is still current, so that they need not wait for the next.
 * A player who has just appeared does not know its receivers yet: it leaves its updates with the gateway meanwhile, and
 * then has only to name them.
 */
final class CatchUp {
    private static final long CURRENT_NANOS = millis(110);
    /** About the longest that a tracker takes to answer. */
    private static final long APPEARING_NANOS = millis(600);

    /** With the half second that a game may burst, under the two that a gateway allows. A crowd arrives one by one. */
    private static final double BURST_SECONDS = 1.4;

    private final StreamKeys keys;
    private final Dispatch dispatch;
    private final List<Recipient> newcomers = new ArrayList<>();
    /** A repeat counts against the channel's top rate at the gateway, so it gets only what the stream leaves of that. */
    private TokenBucket allowance = new TokenBucket(0, 0);

    private ChannelSpec channel = ChannelSpec.getDefaultInstance();

    /** Makes a copy of the latest payload in the clear. */
    private Supplier<byte[]> payload = () -> new byte[0];

    private int payloadBytes;
    private int sequence;
    private int sentMillis;
    private long publishedAt = Nanos.LONG_AGO;
    private boolean kept;

    CatchUp(StreamKeys keys, Dispatch dispatch) {
        this.keys = keys;
        this.dispatch = dispatch;
    }

    /** Keeps an update that goes to the whole audience, newcomers included. */
    void published(ChannelSpec channel, int sequence, int sentMillis, byte[] payload, long now) {
        if (channel.getMaxBytesPerSecond() != this.channel.getMaxBytesPerSecond()) {
            allowance = new TokenBucket(channel.getMaxBytesPerSecond(), BURST_SECONDS * channel.getMaxBytesPerSecond());
        }
        allowance.take(payload.length, now);
        this.channel = channel;
        this.payload = payload::clone;
        this.payloadBytes = payload.length;
        this.sequence = sequence;
        this.sentMillis = sentMillis;
        this.publishedAt = now;
        kept = false;
        newcomers.clear();
    }

    /** That update has been encrypted in place. Few are sent again, so decrypting those costs less than copying all. */
    void sealed(SealedUpdate update) {
        RatchetKey key = keys.current();
        payload = () -> key.open(update);
    }

    /** Call after {@link #published} if the audience is empty. */
    void leaveWithGateway(long appearedAt, long now) {
        kept = now - appearedAt < APPEARING_NANOS
                && dispatch.gateway.send(
                        channel, keys.sealForNewcomers(sequence, sentMillis, payload.get()), List.of(), now, now);
    }

    void add(Recipient newcomer) {
        newcomers.add(newcomer);
    }

    void remove(Recipient gone) {
        newcomers.remove(gone);
    }

    void send(long now) {
        if (newcomers.isEmpty()) {
            return;
        }
        if (now - publishedAt < CURRENT_NANOS && kept && dispatch.gateway.isKeeping()) {
            dispatch.sendKept(channel, payloadBytes, newcomers, now);
        } else if (now - publishedAt < CURRENT_NANOS && allowance.take(payloadBytes, now)) {
            dispatch.sendAgain(channel, keys.seal(sequence, sentMillis, payload.get()), newcomers, now);
        }
        newcomers.clear();
    }
}
