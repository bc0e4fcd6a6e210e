package io.kith.protocol.link;

import io.kith.protocol.time.TokenBucket;
import io.kith.protocol.wire.Frame;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** A connection's part in measuring an uplink: it answers pings, and hands on the answers to its own. */
public final class Echo {
    private static final int ANSWERS_PER_SECOND = 16;

    private final TokenBucket answers = new TokenBucket(ANSWERS_PER_SECOND, ANSWERS_PER_SECOND);
    private @Nullable ObjLongConsumer<Frame.Pong> listener;

    Echo() {}

    /** The listener is given each answer, and the time. */
    public void onPong(ObjLongConsumer<Frame.Pong> listener) {
        this.listener = listener;
    }

    /** Null if the other end asks too often. */
    Frame.@Nullable Pong answer(Frame.Ping ping, int receivedBytes, long now) {
        return answers.take(1, now) ? new Frame.Pong(ping.number(), (int) (now / 1000), receivedBytes) : null;
    }

    void accept(Frame.Pong pong, long now) {
        if (listener != null) {
            listener.accept(pong, now);
        }
    }
}
