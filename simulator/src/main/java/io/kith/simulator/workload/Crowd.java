package io.kith.simulator.workload;

import io.kith.protocol.time.Nanos;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The paper's crowd: players wander among square regions, and linger in the popular ones. A crowd of another size gets
 * more or fewer regions with the same spread of popularity, so that a player has about as many neighbours.
 */
final class Crowd {
    static final int PAPER_PLAYERS = 240;
    static final double PAPER_RADIUS = 20;

    private static final int PAPER_SIDE = 15;
    private static final double REGION_WIDTH = 40;
    private static final double LONGEST_STAY_SECONDS = 300;
    private static final double NO_RETURN_SECONDS = 10;
    private static final double SLOWEST = 5;
    private static final double FASTEST = 8;

    private final int side;

    /** As a part of the most popular region's. */
    private final double[] popularity;

    private Crowd(int players, double zipfExponent, SplittableRandom random) {
        side = (int) Math.max(2, Math.round(PAPER_SIDE * Math.sqrt((double) players / PAPER_PLAYERS)));
        popularity = new double[side * side];
        int[] regionsByRank = Shuffle.order(popularity.length, random);
        for (int place = 0; place < popularity.length; place++) {
            int paperRank = 1 + place * PAPER_SIDE * PAPER_SIDE / popularity.length;
            popularity[regionsByRank[place]] = StrictMath.pow(paperRank, -zipfExponent);
        }
    }

    /** A longer run of the same seed begins as the shorter one does. */
    static Movement wander(int players, double zipfExponent, long durationNanos, SplittableRandom random) {
        Crowd crowd = new Crowd(players, zipfExponent, random);
        IntList everywhere = IntList.of(Shuffle.order(crowd.popularity.length, random));
        List<String> names = new ArrayList<>();
        List<Track> tracks = new ArrayList<>();
        for (int player = 0; player < players; player++) {
            names.add("player-" + (player + 1));
            tracks.add(crowd.walk(crowd.pick(everywhere, random), durationNanos / 1e9, random.split()));
        }
        return new Movement(names, tracks);
    }

    private Track walk(int firstRegion, double untilSeconds, SplittableRandom random) {
        Track.Builder track = new Track.Builder();
        Int2DoubleOpenHashMap leftAt = new Int2DoubleOpenHashMap();
        leftAt.defaultReturnValue(Double.NEGATIVE_INFINITY);
        int region = firstRegion;
        double x = somewhereIn(region % side, random);
        double y = somewhereIn(region / side, random);
        track.add(0, x, y, 0);
        double seconds = staySeconds(region) * (1 - random.nextDouble());
        track.add(Math.round(seconds * 1e9), x, y, 0);
        while (seconds < untilSeconds) {
            leftAt.put(region, seconds);
            region = pick(openAround(region, leftAt, seconds), random);
            double dx = somewhereIn(region % side, random) - x;
            double dy = somewhereIn(region / side, random) - y;
            x += dx;
            y += dy;
            seconds += Math.sqrt(dx * dx + dy * dy) / random.nextDouble(SLOWEST, FASTEST);
            track.add(Math.round(seconds * 1e9), x, y, 0);
            seconds += staySeconds(region);
            track.add(Math.round(seconds * 1e9), x, y, 0);
        }
        return track.build(Nanos.NEVER);
    }

    /** The adjacent regions that were not left lately, or all of them for a player who has cornered itself. */
    private IntList openAround(int region, Int2DoubleOpenHashMap leftAt, double seconds) {
        IntList adjacent = new IntArrayList();
        for (int row = Math.max(0, region / side - 1); row <= Math.min(side - 1, region / side + 1); row++) {
            for (int column = Math.max(0, region % side - 1);
                    column <= Math.min(side - 1, region % side + 1);
                    column++) {
                adjacent.add(row * side + column);
            }
        }
        adjacent.rem(region);
        IntList open = IntArrayList.toList(
                adjacent.intStream().filter(other -> seconds - leftAt.get(other) >= NO_RETURN_SECONDS));
        return open.isEmpty() ? adjacent : open;
    }

    private int pick(IntList regions, SplittableRandom random) {
        double total = 0;
        for (int i = 0; i < regions.size(); i++) {
            total += popularity[regions.getInt(i)];
        }
        double left = random.nextDouble() * total;
        int chosen = 0;
        while (chosen < regions.size() - 1 && left >= popularity[regions.getInt(chosen)]) {
            left -= popularity[regions.getInt(chosen++)];
        }
        return regions.getInt(chosen);
    }

    private double staySeconds(int region) {
        return Math.max(1, LONGEST_STAY_SECONDS * popularity[region]);
    }

    private static double somewhereIn(int stripe, SplittableRandom random) {
        return (stripe + random.nextDouble()) * REGION_WIDTH;
    }
}
