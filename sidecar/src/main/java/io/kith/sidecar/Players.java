package io.kith.sidecar;

import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Integer ids. One is a hash of the player's name, so it is the same on every machine and can go into a game's payloads.
 * The way back is remembered for everyone in range, and for the latest of the others.
 */
final class Players {
    /** Stands for the game's backend. */
    static final long BACKEND = 0;

    private static final int MOST_RECENT = 8192;

    private final Map<Long, Near> near = new HashMap<>();
    private final Map<Long, String> recent = new Latest<>(MOST_RECENT);

    private record Near(String name, int channels) {}

    synchronized long id(String name) {
        long id = Hashing.sha256().hashString(name, StandardCharsets.UTF_8).asLong() & Long.MAX_VALUE;
        recent.put(id, name);
        return id;
    }

    synchronized String name(long id) {
        return Optional.ofNullable(near.get(id))
                .map(Near::name)
                .or(() -> Optional.ofNullable(recent.get(id)))
                .orElseThrow(() -> Refusal.unknownPlayer(id));
    }

    synchronized long enter(String name) {
        long id = id(name);
        near.merge(id, new Near(name, 1), (old, unused) -> new Near(name, old.channels + 1));
        return id;
    }

    synchronized long leave(String name) {
        long id = id(name);
        near.computeIfPresent(id, (unused, old) -> old.channels == 1 ? null : new Near(name, old.channels - 1));
        return id;
    }

    synchronized void leaveAll() {
        near.clear();
    }
}
