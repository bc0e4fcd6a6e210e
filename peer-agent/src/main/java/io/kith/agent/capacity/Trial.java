package io.kith.agent.capacity;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.mesh.Pacer;
import io.kith.agent.mesh.Uplink;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Frame;

/**
 * One try of a higher rate. For a moment the pacer runs at it, and padding fills what the streams leave. A ping behind
 * the last byte then tells when all of them had got through.
 */
final class Trial {
    /** Long beside a shaper's burst, and short enough that too high a rate builds only a brief queue. */
    private static final long LOAD_NANOS = millis(120);

    /** A short queue that is full drops the closing ping too, so there are more, as it drains. */
    private static final int CLOSING_PINGS = 3;

    private static final long CLOSING_GAP_NANOS = millis(10);

    private static final long PATIENCE_NANOS = millis(2000);

    /** Small enough for any path that carries updates. */
    private static final Frame PADDING = new Frame.Padding(1000);

    private final Witness witness;
    private final Pacer pacer;
    private final Uplink uplink;
    private final long startedAt;
    private final long bytesBefore;
    private long endedAt = Nanos.NEVER;
    private long bytes;
    private int pings;

    Trial(Witness witness, Pacer pacer, Uplink uplink, long now) {
        this.witness = witness;
        this.pacer = pacer;
        this.uplink = uplink;
        this.startedAt = now;
        // Losses are counted from this ping's answer.
        witness.ping(false, now);
        this.bytesBefore = pacer.sentBytes();
    }

    /** Whether it is still padding. */
    boolean isLoading() {
        return endedAt == Nanos.NEVER;
    }

    /** Whether it has more to send. */
    boolean isRunning() {
        return pings < CLOSING_PINGS;
    }

    boolean isAbandoned(long now) {
        return !isRunning() && now - endedAt > PATIENCE_NANOS;
    }

    void advance(long now) {
        if (isLoading() && (now - startedAt >= LOAD_NANOS || !witness.isOfUse())) {
            endedAt = now;
            bytes = pacer.sentBytes() - bytesBefore;
        }
        while (isLoading() && uplink.hasRoom()) {
            witness.remote.connection().sendAlone(PADDING);
        }
        if (!isLoading() && now >= dueAt()) {
            pings++;
            witness.ping(true, now);
        }
    }

    /** Only while it is running. */
    long dueAt() {
        return isLoading() ? Math.min(startedAt + LOAD_NANOS, pacer.reopensAt()) : endedAt + pings * CLOSING_GAP_NANOS;
    }

    boolean isEndedBy(Witness.Sample sample) {
        return sample.sentAt() >= endedAt;
    }

    /** The rate at which the bytes got through. Noise and others' traffic can only make it lower than the line's. */
    double bytesPerSecond(Witness.Sample last) {
        return bytes
                * (1 - last.lostShare())
                * 1e9
                / Math.max(LOAD_NANOS, last.sentAt() - startedAt + last.queueNanos());
    }
}
