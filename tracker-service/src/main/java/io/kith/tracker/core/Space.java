package io.kith.tracker.core;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds a player's nearest neighbours. The regions of level 0 are as wide as the widest channel reaches, and most
 * worlds need no others. Each further level halves the side, and is built when a crowd first calls for it: where more
 * players are in reach than can be near, a small region that holds enough of them holds all that matter.
 */
final class Space {
    static final int LEVELS = 10;

    private final List<Player> everyone;
    private final @Nullable Regions[] levels = new Regions[LEVELS];
    private final double reach;

    Space(double reach, List<Player> everyone) {
        this.reach = reach;
        this.everyone = everyone;
    }

    void put(Player player, long now) {
        for (Regions regions : levels) {
            if (regions != null) {
                regions.put(player, now);
            }
        }
    }

    void remove(Player player) {
        for (Regions regions : levels) {
            if (regions != null) {
                regions.remove(player);
            }
        }
    }

    /** Finds all in reach, or else at least the nearest {@link Tuning#NEAR_PLAYERS}. Returns the work done. */
    int around(Player centre, long now, List<Player> found) {
        for (int work = 0; ; centre.level--) {
            found.clear();
            work += level(centre.level, now).around(centre, now, found);
            if (centre.level == 0 || found.size() >= Tuning.NEAR_PLAYERS) {
                return work;
            }
        }
    }

    /** Has the player's next search start at the finest level that covers {@code distance}. */
    void narrow(Player player, double distance) {
        while (player.level + 1 < LEVELS && side(player.level + 1) >= distance) {
            player.level++;
        }
    }

    /** Sorts players row by row, and those who are nowhere first. */
    static long placeOf(Player player) {
        Region.Place place = player.places[0];
        return place == null ? -1 : place.region.key;
    }

    long region(double coordinate, long now) {
        return level(0, now).index(coordinate);
    }

    private Regions level(int level, long now) {
        Regions regions = levels[level];
        if (regions == null) {
            regions = new Regions(level, side(level));
            levels[level] = regions;
            for (Player player : everyone) {
                player.places[level] = null;
                if (player.visible()) {
                    regions.put(player, now);
                }
            }
        }
        return regions;
    }

    private double side(int level) {
        return reach / (1 << level);
    }
}
