package io.kith.protocol.link;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Frame;
import java.net.InetSocketAddress;

/** The challenges sent to one address. Try number i carries {@code nonce + i}, so each answer times its own. */
final class Probe {
    private static final long FIRST_RETRY_NANOS = millis(300);
    private static final int TRIES = 4;

    /** Long enough for the answer to a try that crossed with the other end's. */
    private static final long CROSSING_NANOS = millis(150);

    final InetSocketAddress to;
    final boolean padded;

    private final long nonce;
    private final long[] sentAt = new long[TRIES];
    private int tries;
    private long dueAt;
    private boolean settled;

    Probe(InetSocketAddress to, boolean padded, long nonce, long dueAt) {
        this.to = to;
        this.padded = padded;
        this.nonce = nonce;
        this.dueAt = dueAt;
    }

    long dueAt() {
        return dueAt;
    }

    /** Whether it sends no more. It still takes an answer until it is due. */
    boolean isSpent() {
        return settled || tries == TRIES;
    }

    boolean isSettled() {
        return settled;
    }

    /** More tries would tell nothing new. */
    void settle(long now) {
        settled = true;
        dueAt = now + FIRST_RETRY_NANOS;
    }

    /** The other end's NAT has just opened, so earlier tries were probably lost and the next will not be. */
    void hasten(long now) {
        dueAt = Math.min(dueAt, now + CROSSING_NANOS);
    }

    Frame.Challenge next(long coordinate, long now) {
        sentAt[tries] = now;
        dueAt = now + (FIRST_RETRY_NANOS << Math.max(0, tries - 1));
        int padding = padded ? Datagram.MAX_FRAMES_BYTES - Frame.Challenge.BARE_BYTES : 0;
        return new Frame.Challenge(nonce + tries++, coordinate, padding);
    }

    /** Negative unless the response answers one of these tries. */
    long roundTripNanos(Frame.Response response, long now) {
        long attempt = response.nonce() - nonce;
        return attempt >= 0 && attempt < tries ? now - sentAt[(int) attempt] : -1;
    }
}
