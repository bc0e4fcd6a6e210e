package io.kith.tracker.core;

import io.kith.protocol.rpc.Motion;
import org.jspecify.annotations.Nullable;

/**
 * Holds one player to its world's top speed. A player who claims to be farther away than it can have gone is not
 * refused, since lag does that to honest players too: it is taken to be on its way there, as fast as is allowed.
 */
final class Leash {
    private record Teleport(Point to, long at) {}

    /** Where the player was last believed to be; null until it has said. */
    private @Nullable Point believed;

    private long believedAt;

    /** Travel that it has not used, in seconds. */
    private double spareSeconds = Tuning.SPEED_SLACK_SECONDS;

    private boolean away;
    private @Nullable Teleport announced;

    /** The last claim, for as long as the player has not got there. */
    private @Nullable Motion unreached;

    /** The part of a claim that is believed. */
    Motion restrain(Motion claim, double maxSpeed, long now) {
        Point goal = new Point(claim.getX(), claim.getY(), claim.getZ());
        Point from = believed == null || teleports(goal, maxSpeed, now) ? goal : believed;
        double seconds = spareSeconds + (now - since(now)) * 1e-9;
        double neededSeconds = from.distanceTo(goal) / maxSpeed;
        boolean arrives = neededSeconds <= seconds;
        Point reached = arrives ? goal : from.towards(goal, seconds / neededSeconds);
        believed = reached;
        believedAt = now;
        away = false;
        spareSeconds = arrives ? Math.min(Tuning.SPEED_SLACK_SECONDS, seconds - neededSeconds) : 0;
        unreached = arrives ? null : claim;
        double speed = Point.ORIGIN.distanceTo(new Point(claim.getVx(), claim.getVy(), claim.getVz()));
        float kept = (float) (arrives ? maxSpeed / Math.max(speed, maxSpeed) : 0);
        return Motion.newBuilder()
                .setX(reached.x())
                .setY(reached.y())
                .setZ(reached.z())
                .setVx(claim.getVx() * kept)
                .setVy(claim.getVy() * kept)
                .setVz(claim.getVz() * kept)
                .build();
    }

    @Nullable
    Motion unreached() {
        return unreached;
    }

    /** The player has stepped out or left. All the time until it is back counts as travel. */
    void leave(long now) {
        believedAt = since(now);
        away = true;
        unreached = null;
    }

    /** Lets the player appear there once. Its own report may come before this or after. */
    void announce(Point destination, long now) {
        announced = new Teleport(destination, now);
    }

    /** A player who stands in the world cannot save up for a long jump. */
    private long since(long now) {
        return away ? believedAt : Math.max(believedAt, now - Tuning.SILENCE_NANOS);
    }

    private boolean teleports(Point goal, double maxSpeed, long now) {
        if (announced == null || believed == null || now - announced.at > Tuning.TELEPORT_NANOS) {
            return false;
        }
        double strayed = announced.to.distanceTo(goal);
        double seconds = Tuning.SPEED_SLACK_SECONDS + (now - announced.at) * 1e-9;
        boolean teleports = strayed <= maxSpeed * seconds && strayed < believed.distanceTo(goal);
        announced = teleports ? null : announced;
        return teleports;
    }
}
