package io.kith.agent.gossip;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.gossip.EventLimits;
import io.kith.protocol.gossip.Events;
import io.kith.protocol.rpc.Event;
import io.kith.protocol.rpc.Notice;
import io.kith.protocol.rpc.Pass;
import io.kith.protocol.rpc.Signed;
import io.kith.protocol.time.Nanos;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Signs the player's own events. They wait here for a pass, and for room under the rate limits. */
final class Author {
    private static final int MOST_WAITING = 32;

    private final Suite suite;
    private final RandomGenerator random;
    private final Gatekeeper gatekeeper;
    private final Queue<ByteString> waiting = new ArrayDeque<>(0);
    private Suite.@Nullable Signer signer;
    private @Nullable Signed pass;
    private Pass claims = Pass.getDefaultInstance();
    private boolean asked;
    private int sequence;
    private long heldUntil = Nanos.LONG_AGO;

    Author(Suite suite, RandomGenerator random, Gatekeeper gatekeeper) {
        this.suite = suite;
        this.random = random;
        this.gatekeeper = gatekeeper;
    }

    boolean add(ByteString payload) {
        return waiting.size() < MOST_WAITING && waiting.add(payload);
    }

    boolean isWaiting() {
        return !waiting.isEmpty();
    }

    /** The key to ask a pass for, or null if that is not called for. A pass is renewed at half its life. */
    @Nullable
    ByteString takeRequest(long now) {
        if (asked || waiting.isEmpty() || hasPassYoungerThan(EventLimits.PASS_LIFE_MILLIS / 2, now)) {
            return null;
        }
        asked = true;
        if (signer == null) {
            signer = suite.newSigner(random);
        }
        return signer.publicKey();
    }

    void accept(Signed issued) {
        try {
            claims = Pass.parseFrom(issued.getBody());
            pass = issued;
            asked = false;
        } catch (InvalidProtocolBufferException unreadable) {
            pass = null;
        }
    }

    /** The request, or its answer, may have been lost with the last stream. */
    void askAgain() {
        asked = false;
    }

    void discardPass() {
        pass = null;
    }

    /** The next event that may go now, if any. */
    @Nullable
    Event next(long now) {
        if (waiting.isEmpty()
                || signer == null
                || pass == null
                || !hasPassYoungerThan(EventLimits.PASS_LIFE_MILLIS, now)
                || now < heldUntil) {
            return null;
        }
        if (!gatekeeper.maySend(claims.getPlayer(), now)) {
            // At random, or all who wait would rush the next window together.
            heldUntil = now + random.nextLong(Nanos.millis(EventLimits.WINDOW_MILLIS));
            return null;
        }
        return Events.write(
                signer,
                pass,
                Notice.newBuilder()
                        .setAtMillis(gatekeeper.millis(now))
                        .setSequence(sequence++)
                        .setPayload(waiting.remove())
                        .build());
    }

    private boolean hasPassYoungerThan(long millis, long now) {
        return pass != null && gatekeeper.millis(now) - claims.getIssuedAtMillis() < millis;
    }
}
