package io.kith.tracker.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Works out who is near one player and who receives its streams. Distance is the same both ways, so it settles the
 * other half of each pair too, except where that player is in a crowd and must rank its own neighbours.
 *
 * <p>It also works out when the first of those pairs will cross an edge, and the player is left alone until then or
 * until it reports. Work therefore follows the changes, and not the ticks.
 */
final class Survey {
    private static final int INDEX_BITS = 16;

    private final Ranges ranges;
    private final Gradient gradient;
    private final Space space;
    private final Introductions introductions;
    private final WorkBudget work;
    private final List<Player> found = new ArrayList<>();
    private final Course course = new Course();
    private double quietSeconds;

    Survey(Ranges ranges, Gradient gradient, Space space, Introductions introductions, WorkBudget work) {
        this.ranges = ranges;
        this.gradient = gradient;
        this.space = space;
        this.introductions = introductions;
        this.work = work;
    }

    /** {@code stamp} differs from that of every earlier survey. */
    void of(Player player, long stamp, long now) {
        quietSeconds = ranges.secondsUnsurprised(player.trajectory.speed(now));
        found.clear();
        if (player.present()) {
            work.spend(space.around(player, now, found));
        }
        player.crowded = found.size() > player.places();
        if (player.crowded) {
            keepNearest(player, now);
        }
        // Outside a crowd the order does not matter. In one, those who lose a place go first, and then the farthest, so
        // that there is room for those who gain one.
        if (player.crowded) {
            for (Player other : found) {
                Contact contact = player.contacts.get(other.member);
                if (contact != null) {
                    contact.surveyStamp = stamp;
                }
            }
            judgeTheRest(player, stamp, now);
            judgeThoseFound(player, stamp, now);
        } else {
            judgeThoseFound(player, stamp, now);
            judgeTheRest(player, stamp, now);
        }
        long quietNanos = Math.max(
                Tuning.MOVING_SURVEY_NANOS, Math.min(Tuning.RESTING_SURVEY_NANOS, (long) (quietSeconds * 1e9)));
        player.surveyAt = now + (player.crowded ? Tuning.CROWDED_SURVEY_NANOS : quietNanos);
        work.spend(player.neighbours.size());
        player.neighbours.removeIf(contact -> {
            contact.inNeighbours = !contact.dropped && contact.close();
            return !contact.inNeighbours;
        });
    }

    private void judgeThoseFound(Player player, long stamp, long now) {
        for (int rank = found.size() - 1; rank >= 0; rank--) {
            Contact contact = meet(player, found.get(rank), now);
            if (contact != null) {
                contact.surveyStamp = stamp;
                judge(contact, rank, now);
            }
        }
    }

    private void judgeTheRest(Player player, long stamp, long now) {
        for (int i = 0; i < player.neighbours.size(); i++) {
            Contact contact = player.neighbours.get(i);
            if (contact.surveyStamp != stamp && !contact.dropped) {
                judge(contact, Tuning.NEAR_PLAYERS, now);
            }
        }
    }

    private @Nullable Contact meet(Player player, Player other, long now) {
        Contact known = player.contacts.get(other.member);
        if (known != null) {
            return known;
        }
        if (ranges.near(0, course.between(player.trajectory, other.trajectory, now)) == 0) {
            foresee(0, 0);
            return null;
        }
        return introductions.introduceBeforeOthers(player, other, now);
    }

    private void judge(Contact contact, int rank, long now) {
        Contact mirror = Objects.requireNonNull(contact.mirror);
        Player player = contact.owner;
        Player other = mirror.owner;
        if (player.presence == Player.Presence.ABSENT || other.presence == Player.Presence.ABSENT) {
            contact.setMasks(0, 0, now);
            mirror.setMasks(0, 0, now);
        } else if (player.present() && other.present()) {
            course.between(player.trajectory, other.trajectory, now);
            int near = ranges.near(contact.near | mirror.near, course);
            int audience = ranges.audience(contact.audience | mirror.audience, course);
            foresee(audience, near);
            // A player whom the search just missed keeps its place unless a crowd needs it.
            boolean ranked = player.crowded;
            contact.setMasks(
                    ranked && rank >= player.places() ? 0 : audience,
                    ranked && rank >= Tuning.NEAR_PLAYERS ? 0 : near,
                    now);
            mirror.setMasks(
                    other.crowded && mirror.audience == 0 ? 0 : audience,
                    other.crowded && mirror.near == 0 ? 0 : near,
                    now);
            gradient.grade(contact, course, now);
            gradient.grade(mirror, course, now);
            quietSeconds = Math.min(quietSeconds, gradient.secondsUntilNearer(contact, course));
        }
    }

    private void foresee(int audience, int near) {
        quietSeconds = Math.min(quietSeconds, ranges.secondsUnchanged(audience, near, course));
    }

    /** Sorts what was found, nearest first, and cuts it to those who can be near. */
    private void keepNearest(Player player, long now) {
        work.spend(found.size() * Tuning.RANKING_WORK);
        long[] order = new long[found.size()];
        for (int i = 0; i < order.length; i++) {
            order[i] = rankKey(player, found.get(i), now) << INDEX_BITS | i;
        }
        Arrays.sort(order);
        Player[] nearest = new Player[Math.min(order.length, Tuning.NEAR_PLAYERS)];
        Arrays.setAll(nearest, rank -> found.get((int) (order[rank] & ((1 << INDEX_BITS) - 1))));
        if (order.length > 2 * Tuning.NEAR_PLAYERS) {
            space.narrow(player, distance(player, nearest[nearest.length - 1], now) * Tuning.NEAR_EXIT);
        }
        found.clear();
        Collections.addAll(found, nearest);
    }

    /**
     * Orders by distance, then receivers first, then by bits that both of a pair agree on, so that players on one spot
     * spread their streams evenly. The bits of a float that is not negative sort as the float does.
     */
    private static long rankKey(Player player, Player other, long now) {
        Contact contact = player.contacts.get(other.member);
        boolean receives = contact != null && contact.audience != 0;
        double distance = distance(player, other, now) * (receives ? Tuning.INCUMBENT_DISTANCE : 1);
        return (long) Float.floatToIntBits((float) distance) << 16
                | (receives ? 0 : 0x8000)
                | ((player.member ^ other.member) & 0x7fff);
    }

    private static double distance(Player player, Player other, long now) {
        return Math.sqrt(player.trajectory.squaredDistance(other.trajectory, now));
    }
}
