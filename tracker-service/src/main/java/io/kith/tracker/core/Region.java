package io.kith.tracker.core;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The players in one cube. Their positions as of the last report or tick are kept side by side, so that a search reads
 * one array and touches only the players that it finds.
 */
final class Region {
    private static final int AXES = 3;

    /** A player's entry in a region. */
    static final class Place {
        final Region region;
        private final Player player;
        private int index;

        private Place(Region region, Player player) {
            this.region = region;
            this.player = player;
            this.index = region.size;
        }

        void moveTo(double x, double y, double z) {
            region.positions[AXES * index] = x;
            region.positions[AXES * index + 1] = y;
            region.positions[AXES * index + 2] = z;
        }
    }

    final long key;
    private @Nullable Place[] places = new Place[4];
    private @Nullable Player[] players = new Player[places.length];
    private double[] positions = new double[AXES * places.length];
    private int size;

    Region(long key) {
        this.key = key;
    }

    int size() {
        return size;
    }

    Place add(Player player) {
        if (size == places.length) {
            places = Arrays.copyOf(places, 2 * size);
            players = Arrays.copyOf(players, 2 * size);
            positions = Arrays.copyOf(positions, AXES * 2 * size);
        }
        Place place = new Place(this, player);
        places[size] = place;
        players[size++] = player;
        return place;
    }

    void remove(Place place) {
        Place last = Objects.requireNonNull(places[--size]);
        last.index = place.index;
        places[last.index] = last;
        players[last.index] = last.player;
        System.arraycopy(positions, AXES * size, positions, AXES * last.index, AXES);
        places[size] = null;
        players[size] = null;
    }

    @SuppressWarnings("ReferenceEquality") // A player is its identity.
    void collect(Player centre, double x, double y, double z, double distance, List<Player> found) {
        for (int i = 0; i < size; i++) {
            double dx = positions[AXES * i] - x;
            double dy = positions[AXES * i + 1] - y;
            double dz = positions[AXES * i + 2] - z;
            if (dx * dx + dy * dy + dz * dz <= distance * distance && players[i] != centre) {
                found.add(Objects.requireNonNull(players[i]));
            }
        }
    }
}
