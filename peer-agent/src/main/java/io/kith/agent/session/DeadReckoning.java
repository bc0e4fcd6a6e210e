package io.kith.agent.session;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Motion;
import org.jspecify.annotations.Nullable;

/**
 * Decides when the tracker must hear where the player is. The tracker carries the last report forward by its velocity,
 * so a player who stands still or keeps its course costs next to nothing.
 */
public final class DeadReckoning {
    /** How far off the tracker may be, as a share of the smallest radius. */
    private static final double TOLERANCE = 0.02;

    /** Beside a long channel, a short one's tolerance is kept only in the long run, up to this share of its radius. */
    private static final double URGENT_TOLERANCE = 0.2;
    /** A velocity is measured over this long at the least, which evens out a game's frame times. */
    private static final long BASELINE_NANOS = millis(90);

    /** The tracker stops carrying a report forward soon after this. */
    private static final long MOVING_REFRESH_NANOS = seconds(3);

    private static final int FINE_FACTOR = 4;
    private static final long FINE_SPACING_NANOS = millis(500);

    private double tolerance;
    private double urgentError;
    private @Nullable Fix latest;
    private @Nullable Fix baseline;
    private Vector measured = Vector.ZERO;
    private Vector velocity = Vector.ZERO;
    private long baselineNanos = BASELINE_NANOS;

    /** What the tracker believes; null for a player who is out of the world. */
    private @Nullable Fix told;

    private Vector toldVelocity = Vector.ZERO;

    private record Fix(Vector place, long at) {
        Vector carriedTo(long now, Vector velocity) {
            return place.plus(velocity, (now - at) / 1e9);
        }
    }

    private record Vector(double x, double y, double z) {
        static final Vector ZERO = new Vector(0, 0, 0);

        Vector plus(Vector other, double times) {
            return new Vector(x + other.x * times, y + other.y * times, z + other.z * times);
        }

        double length() {
            return Math.sqrt(x * x + y * y + z * z);
        }
    }

    public void setRadii(double smallest, double largest) {
        tolerance = TOLERANCE * smallest;
        urgentError = Math.min(TOLERANCE * largest, URGENT_TOLERANCE * smallest);
    }

    public void moveTo(double x, double y, double z, long now) {
        latest = new Fix(new Vector(x, y, z), now);
        if (baseline == null) {
            baseline = latest;
        } else if (now - baseline.at >= BASELINE_NANOS) {
            baselineNanos = now - baseline.at;
            Vector fresh = Vector.ZERO.plus(latest.place.plus(baseline.place, -1), 1e9 / baselineNanos);
            // The slower of the last two: a stop counts at once, and a teleport is never taken for speed.
            velocity = fresh.length() < measured.length() ? fresh : measured;
            measured = fresh;
            baseline = latest;
        }
    }

    void stepOut() {
        latest = null;
        baseline = null;
        measured = Vector.ZERO;
        velocity = Vector.ZERO;
    }

    /** A tracker that has just been reached believes nothing. */
    void forgetTold() {
        told = null;
    }

    boolean isAppearing() {
        return told == null && latest != null;
    }

    /** With someone just outside the area, a small error can matter, and is corrected too if it lasts. */
    public boolean isDue(boolean someoneAtEdge, long now) {
        if (told == null || latest == null) {
            return (told == null) != (latest == null);
        }
        boolean aging = toldVelocity.length() > 0 && now - told.at >= MOVING_REFRESH_NANOS;
        double lasting = someoneAtEdge ? Math.min(tolerance, urgentError / FINE_FACTOR) : tolerance;
        return aging || error(told, latest, now) > (now - told.at >= FINE_SPACING_NANOS ? lasting : urgentError);
    }

    /** Adds the player's whereabouts to a report that leaves anyway, unless the tracker has them exactly. */
    public void write(FromAgent.Builder report, boolean always, long now) {
        if (latest == null) {
            if (told != null || always) {
                report.setAbsent(true);
            }
            told = null;
        } else if (told == null || toldVelocity.length() > 0 || error(told, latest, now) > 0) {
            toldVelocity = velocityAt(latest, now);
            told = new Fix(latest.carriedTo(now, toldVelocity), now);
            report.setMotion(Motion.newBuilder()
                    .setX(told.place.x)
                    .setY(told.place.y)
                    .setZ(told.place.z)
                    .setVx((float) toldVelocity.x)
                    .setVy((float) toldVelocity.y)
                    .setVz((float) toldVelocity.z));
        }
    }

    private double error(Fix told, Fix latest, long now) {
        return told.carriedTo(now, toldVelocity)
                .plus(latest.carriedTo(now, velocityAt(latest, now)), -1)
                .length();
    }

    /** A game that stops calling {@code moveTo} has stopped moving. */
    private Vector velocityAt(Fix latest, long now) {
        return now - latest.at > Math.min(2 * baselineNanos, seconds(1)) ? Vector.ZERO : velocity;
    }
}
