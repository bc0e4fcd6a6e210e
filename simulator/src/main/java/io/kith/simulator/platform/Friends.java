package io.kith.simulator.platform;

import java.util.List;

/** The social graph's answers, by player id. */
public interface Friends {
    List<String> of(String player);

    /** As a player may learn it. */
    double closeness(String one, String other);

    /** Those whom the player has blocked. */
    default List<String> blockedBy(String player) {
        return List.of();
    }
}
