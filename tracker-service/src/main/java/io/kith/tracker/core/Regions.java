package io.kith.tracker.core;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;

/**
 * Players sorted into cubes of one size, in a space with no edge. A region's key keeps the low bits of each index, so
 * regions two million apart are one; a search measures every distance anyway.
 */
final class Regions {
    private static final int AXIS_BITS = 21;
    private static final long AXIS_MASK = (1L << AXIS_BITS) - 1;

    private final int level;
    private final double side;
    private final Long2ObjectOpenHashMap<Region> occupied = new Long2ObjectOpenHashMap<>();

    // A flat world has one layer, and so a third of the regions to look in.
    private long lowestLayer = Long.MAX_VALUE;
    private long highestLayer = Long.MIN_VALUE;

    /** {@code level} is the slot of {@link Player#places} that this grid uses. */
    Regions(int level, double side) {
        this.level = level;
        this.side = side;
    }

    long index(double coordinate) {
        return (long) Math.floor(coordinate / side);
    }

    void put(Player player, long now) {
        double x = player.trajectory.x(now);
        double y = player.trajectory.y(now);
        double z = player.trajectory.z(now);
        long layer = index(z);
        lowestLayer = Math.min(lowestLayer, layer);
        highestLayer = Math.max(highestLayer, layer);
        long key = key(index(x), index(y), layer);
        Region.Place place = player.places[level];
        if (place == null || place.region.key != key) {
            remove(player);
            place = occupied.computeIfAbsent(key, Region::new).add(player);
            player.places[level] = place;
        }
        place.moveTo(x, y, z);
    }

    void remove(Player player) {
        Region.Place place = player.places[level];
        if (place != null) {
            player.places[level] = null;
            place.region.remove(place);
            if (place.region.size() == 0) {
                occupied.remove(place.region.key);
            }
        }
    }

    /** Adds every other player within one side of {@code centre}, and returns how many it had to measure. */
    int around(Player centre, long now, List<Player> found) {
        double x = centre.trajectory.x(now);
        double y = centre.trajectory.y(now);
        double z = centre.trajectory.z(now);
        long column = index(x);
        long row = index(y);
        long lastLayer = Math.min(index(z) + 1, highestLayer);
        int measured = 0;
        for (long layer = Math.max(index(z) - 1, lowestLayer); layer <= lastLayer; layer++) {
            for (int cell = 0; cell < 9; cell++) {
                Region region = occupied.get(key(column + cell % 3 - 1, row + cell / 3 - 1, layer));
                if (region != null) {
                    region.collect(centre, x, y, z, side, found);
                    measured += region.size();
                }
            }
        }
        return measured;
    }

    private static long key(long x, long y, long z) {
        return (z & AXIS_MASK) << (2 * AXIS_BITS) | (y & AXIS_MASK) << AXIS_BITS | (x & AXIS_MASK);
    }
}
