package io.kith.simulator.workload;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Who talks with whom across the map. Each party is given a room of its own, out of earshot of the others, so that the
 * rule for what is owed within a radius serves for a party too.
 */
final class Parties {
    static final double ROOM_RADIUS = 1;

    private static final double ROOM_SPACING = 4 * ROOM_RADIUS;
    private static final int SIZE = 4;

    private final List<Player> players;
    private final int[] partyOf;

    /** Deals them in order of arrival, so that a party's members are in the match together. Ties fall at random. */
    Parties(List<Player> players, SplittableRandom random) {
        this.players = players;
        partyOf = new int[players.size()];
        List<Player> arrivals = Arrays.stream(Shuffle.order(players.size(), random))
                .mapToObj(players::get)
                .sorted(Comparator.comparingLong(Player::connectAt))
                .toList();
        for (int place = 0; place < partyOf.length; place++) {
            partyOf[arrivals.get(place).index()] = place / SIZE;
        }
    }

    Map<String, List<Player>> byName(List<Player> members) {
        return members.stream()
                .collect(Collectors.groupingBy(
                        player -> "party-" + partyOf[player.index()], TreeMap::new, Collectors.toList()));
    }

    /** A player is in its party's room for the whole of its match, also while it is out of the world. */
    boolean locate(int player, long time, Position into) {
        into.set(ROOM_SPACING * partyOf[player], 0, 0);
        return players.get(player).isInMatch(time);
    }
}
