package io.kith.tracker.core;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Players sorted into cubes of one size, in a space with no edge. A region's key keeps the low bits of each index, so
 * regions two million apart share a list; callers measure every distance anyway.
 */
final class Regions {
    private static final int AXIS_BITS = 21;
    private static final long AXIS_MASK = (1L << AXIS_BITS) - 1;

    /** Where a player is listed. */
    static final class Place {
        private long key;
        private int index;
    }

    private final int level;
    private final double side;
    private final Long2ObjectOpenHashMap<List<Player>> occupied = new Long2ObjectOpenHashMap<>();

    // A flat world has one layer, and so a third of the regions to look in.
    private long lowestLayer = Long.MAX_VALUE;
    private long highestLayer = Long.MIN_VALUE;

    /** {@code level} is the slot of {@link Player#places} that this grid uses. */
    Regions(int level, double side) {
        this.level = level;
        this.side = side;
    }

    double side() {
        return side;
    }

    long index(double coordinate) {
        return (long) Math.floor(coordinate / side);
    }

    void put(Player player, long now) {
        long layer = index(player.trajectory.z(now));
        lowestLayer = Math.min(lowestLayer, layer);
        highestLayer = Math.max(highestLayer, layer);
        long key = key(index(player.trajectory.x(now)), index(player.trajectory.y(now)), layer);
        Place place = player.places[level];
        if (place != null && place.key == key) {
            return;
        }
        remove(player);
        List<Player> region = occupied.computeIfAbsent(key, unused -> new ArrayList<>());
        place = new Place();
        place.key = key;
        place.index = region.size();
        player.places[level] = place;
        region.add(player);
    }

    void remove(Player player) {
        Place place = player.places[level];
        if (place == null) {
            return;
        }
        List<Player> region = occupied.get(place.key);
        Player last = region.remove(region.size() - 1);
        if (place.index < region.size()) {
            region.set(place.index, last);
            Objects.requireNonNull(last.places[level]).index = place.index;
        } else if (region.isEmpty()) {
            occupied.remove(place.key);
        }
        player.places[level] = null;
    }

    /** Adds every other player within one side of {@code centre}, and returns how many it had to measure. */
    int around(Player centre, long now, List<Player> found) {
        Trajectory from = centre.trajectory;
        long x = index(from.x(now));
        long y = index(from.y(now));
        long z = index(from.z(now));
        int measured = 0;
        for (long layer = Math.max(z - 1, lowestLayer); layer <= Math.min(z + 1, highestLayer); layer++) {
            for (int cell = 0; cell < 9; cell++) {
                List<Player> region = occupied.get(key(x + cell % 3 - 1, y + cell / 3 - 1, layer));
                for (int i = 0; region != null && i < region.size(); i++, measured++) {
                    Player other = region.get(i);
                    if (other.member != centre.member && from.squaredDistance(other.trajectory, now) <= side * side) {
                        found.add(other);
                    }
                }
            }
        }
        return measured;
    }

    private static long key(long x, long y, long z) {
        return (z & AXIS_MASK) << (2 * AXIS_BITS) | (y & AXIS_MASK) << AXIS_BITS | (x & AXIS_MASK);
    }
}
