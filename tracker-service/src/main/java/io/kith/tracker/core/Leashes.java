package io.kith.tracker.core;

import io.kith.protocol.Limits;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.util.Objects;

/** The leashes of one world. A leash outlasts its player's join, so that joining again is no way to jump. */
final class Leashes {
    /** Oldest first. */
    private final Object2ObjectLinkedOpenHashMap<String, Leash> unworn = new Object2ObjectLinkedOpenHashMap<>();

    Leash of(Player player) {
        if (player.leash == null) {
            player.leash = Objects.requireNonNullElseGet(unworn.remove(player.id), Leash::new);
        }
        return player.leash;
    }

    /** For a player who has not joined. */
    Leash awaiting(String id) {
        Leash leash = Objects.requireNonNullElseGet(unworn.get(id), Leash::new);
        keep(id, leash);
        return leash;
    }

    void left(Player player, long now) {
        if (player.leash != null) {
            player.leash.leave(now);
            keep(player.id, player.leash);
        }
    }

    private void keep(String id, Leash leash) {
        unworn.putAndMoveToLast(id, leash);
        if (unworn.size() > Limits.WORLD_PLAYERS) {
            unworn.removeFirst();
        }
    }
}
