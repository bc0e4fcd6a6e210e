package tracking;

import java.util.Arrays;
import java.util.Random;

/** Players who never pause. They walk as fast and as far as those of the paper's crowd, and then turn at random. */
public final class Roaming implements Routes {
    private static final double SLOWEST = 5;
    private static final double FASTEST = 8;
    private static final double LONGEST_STRIDE = 60;

    private final Random random = new Random(1);
    private final double side;
    private final Leg[] legs;

    private record Leg(Place from, Place to, long startsAt, long endsAt) {}

    /** On a square of such a size that each has this many neighbours, on average. */
    public Roaming(int players, double neighbours) {
        side = Throng.RADIUS * Math.sqrt(Math.PI * players / neighbours);
        legs = new Leg[players];
        Arrays.setAll(legs, player -> legFrom(new Place(random.nextDouble(side), random.nextDouble(side)), 0));
    }

    @Override
    public int players() {
        return legs.length;
    }

    @Override
    public Place locate(int player, long nanos) {
        while (nanos >= legs[player].endsAt) {
            legs[player] = legFrom(legs[player].to, legs[player].endsAt);
        }
        Leg leg = legs[player];
        double done = (double) (nanos - leg.startsAt) / (leg.endsAt - leg.startsAt);
        return new Place(
                leg.from.x() + done * (leg.to.x() - leg.from.x()), leg.from.y() + done * (leg.to.y() - leg.from.y()));
    }

    private Leg legFrom(Place from, long nanos) {
        Place to = new Place(around(from.x()), around(from.y()));
        double seconds = Math.hypot(to.x() - from.x(), to.y() - from.y()) / random.nextDouble(SLOWEST, FASTEST);
        return new Leg(from, to, nanos, nanos + (long) (seconds * 1e9));
    }

    private double around(double coordinate) {
        return random.nextDouble(Math.max(0, coordinate - LONGEST_STRIDE), Math.min(side, coordinate + LONGEST_STRIDE));
    }
}
