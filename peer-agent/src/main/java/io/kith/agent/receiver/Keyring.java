package io.kith.agent.receiver;

import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.StreamKey;
import io.kith.protocol.sealing.RatchetKey;
import io.kith.protocol.time.TokenBucket;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The keys that a receiver holds for one stream. */
final class Keyring {
    /** The one in use, the next, and the one that late updates still carry. */
    private static final int GENERATIONS = 3;

    private final Suite suite;
    private final ArrayDeque<RatchetKey> given = new ArrayDeque<>(GENERATIONS);

    /** Each step costs an HMAC, and a source that counts its key ids down would have every update cost up to 255. */
    private final TokenBucket steps = new TokenBucket(4 * RatchetKey.STEPS, 8 * RatchetKey.STEPS);

    private @Nullable RatchetKey latest;

    Keyring(Suite suite) {
        this.suite = suite;
    }

    void add(StreamKey key) {
        if (given.size() == GENERATIONS) {
            given.removeFirst();
        }
        given.add(RatchetKey.of(key, suite));
    }

    /** Null if no key that we were given leads to this id, or the source has asked for too many steps. */
    @Nullable
    RatchetKey find(int id, long now) {
        return latest != null && latest.id() == id ? latest : derive(id, now);
    }

    private @Nullable RatchetKey derive(int id, long now) {
        RatchetKey start = latest != null && latest.leadsTo(id)
                ? latest
                : given.stream().filter(key -> key.leadsTo(id)).findFirst().orElse(null);
        if (start == null || (id != start.id() && !steps.take(id - start.id(), now))) {
            return null;
        }
        latest = start.advanceTo(id);
        return latest;
    }
}
