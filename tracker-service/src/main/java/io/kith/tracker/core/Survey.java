package io.kith.tracker.core;

import io.kith.protocol.time.Nanos;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * Works out who is near one player and who receives its streams. Distance is the same both ways, so it settles the
 * other half of each pair too, except where that player is in a crowd and must rank its own neighbours.
 *
 * <p>It also works out when each of those pairs will cross an edge, and looks at that pair alone when the time comes.
 * Work therefore follows the changes, and not the ticks.
 */
final class Survey {
    private static final int INDEX_BITS = 16;

    private final Int2ObjectMap<Player> members;
    private final Ranges ranges;
    private final Gradient gradient;
    private final Space space;
    private final Introductions introductions;
    private final WorkBudget work;
    private final List<Player> found = new ArrayList<>();
    private final Course course = new Course();

    Survey(
            Int2ObjectMap<Player> members,
            Ranges ranges,
            Gradient gradient,
            Space space,
            Introductions introductions,
            WorkBudget work) {
        this.members = members;
        this.ranges = ranges;
        this.gradient = gradient;
        this.space = space;
        this.introductions = introductions;
        this.work = work;
    }

    /** {@code stamp} differs from that of every earlier survey. */
    void of(Player player, long stamp, long now) {
        found.clear();
        if (player.present()) {
            work.spend(space.around(player, now, found));
        }
        player.crowded = found.size() > player.places();
        double quietSeconds = ranges.secondsUnsurprised(player.trajectory.speed(now));
        long quietNanos = Math.max(
                Tuning.MOVING_SURVEY_NANOS, Math.min(Tuning.RESTING_SURVEY_NANOS, (long) (quietSeconds * 1e9)));
        player.surveyAt = now + (player.crowded ? Tuning.CROWDED_SURVEY_NANOS : quietNanos);
        player.agenda.clear();
        player.crossingAt = Nanos.NEVER;
        if (player.crowded) {
            keepNearest(player, now);
            judgeInOrder(player, stamp, now);
        } else {
            judgeAll(player, stamp, now);
        }
        work.spend(player.neighbours.size());
        player.neighbours.removeIf(contact -> {
            contact.inNeighbours = !contact.dropped && contact.close();
            return !contact.inNeighbours;
        });
    }

    /** Looks at the pairs in the player's agenda that are due. */
    void ofCrossings(Player player, long now) {
        player.crossingAt = player.agenda.work(
                member -> {
                    Player other = members.get(member);
                    return other == null || !other.present() ? Nanos.NEVER : judge(player, other, 0, now);
                },
                now);
    }

    /** Most of those found are neighbours already, and their list is far cheaper to read than the table of contacts. */
    private void judgeAll(Player player, long stamp, long now) {
        // Each neighbour is several reads away in memory. In a loop this short, the processor waits for all of them at
        // once.
        for (int i = 0; i < player.neighbours.size(); i++) {
            Contact contact = player.neighbours.get(i);
            if (!contact.dropped) {
                Objects.requireNonNull(contact.mirror).owner.trajectory.surveyStamp = stamp;
            }
        }
        for (int i = 0; i < player.neighbours.size(); i++) {
            Contact contact = player.neighbours.get(i);
            if (!contact.dropped) {
                Player other = Objects.requireNonNull(contact.mirror).owner;
                foresee(player, other, judge(contact, other, 0, now));
            }
        }
        for (int i = 0; i < found.size(); i++) {
            Player other = found.get(i);
            if (other.trajectory.surveyStamp != stamp) {
                foresee(player, other, meet(player, other, 0, now));
            }
        }
    }

    /** Those who lose a place go first, and then the farthest, so that there is room for those who gain one. */
    private void judgeInOrder(Player player, long stamp, long now) {
        found.forEach(other -> other.trajectory.surveyStamp = stamp);
        for (int i = 0; i < player.neighbours.size(); i++) {
            Contact contact = player.neighbours.get(i);
            Player other = Objects.requireNonNull(contact.mirror).owner;
            if (other.trajectory.surveyStamp != stamp && !contact.dropped) {
                judge(contact, other, Tuning.NEAR_PLAYERS, now);
            }
        }
        for (int rank = found.size() - 1; rank >= 0; rank--) {
            judge(player, found.get(rank), rank, now);
        }
    }

    private long judge(Player player, Player other, int rank, long now) {
        Contact known = player.contacts.get(other.member);
        return known == null ? meet(player, other, rank, now) : judge(known, other, rank, now);
    }

    /** For two who are not close so far. Returns when to look at them again. */
    private long meet(Player player, Player other, int rank, long now) {
        if (ranges.near(0, course.between(player.trajectory, other.trajectory, now)) == 0) {
            return after(ranges.secondsUnchanged(0, 0, course), now);
        }
        Contact contact = introductions.introduceBeforeOthers(player, other, now + Tuning.MINOR_NEWS_NANOS, now);
        return contact == null ? Nanos.NEVER : judge(contact, other, rank, now);
    }

    /** Returns when to look at the pair again. */
    private long judge(Contact contact, Player other, int rank, long now) {
        Contact mirror = Objects.requireNonNull(contact.mirror);
        Player player = contact.owner;
        if (player.presence == Player.Presence.ABSENT || other.presence == Player.Presence.ABSENT) {
            contact.setMasks(0, 0, now);
            mirror.setMasks(0, 0, now);
        }
        if (!player.present() || !other.present()) {
            return Nanos.NEVER;
        }
        course.between(player.trajectory, other.trajectory, now);
        int near = ranges.near(contact.near | mirror.near, course);
        int audience = ranges.audience(contact.audience | mirror.audience, course);
        // A player whom the search just missed keeps its place unless a crowd needs it.
        boolean ranked = player.crowded;
        long neededAt = neededAt(audience & ~(contact.audience & mirror.audience), now);
        contact.setMasks(
                ranked && rank >= player.places() ? 0 : audience,
                ranked && rank >= Tuning.NEAR_PLAYERS ? 0 : near,
                neededAt,
                now);
        mirror.setMasks(
                other.crowded && mirror.audience == 0 ? 0 : audience,
                other.crowded && mirror.near == 0 ? 0 : near,
                neededAt,
                now);
        gradient.grade(contact, course, now);
        gradient.grade(mirror, course, now);
        return after(
                Math.min(ranges.secondsUnchanged(audience, near, course), gradient.secondsUntilNearer(contact, course)),
                now);
    }

    /** When a pair on the present course must know its masks, given the channels that it gains. */
    private long neededAt(int gained, long now) {
        double seconds = ranges.secondsUntilWithin(gained, course) - Tuning.HELD_NEWS_LEAD_SECONDS;
        return now + Math.min(Tuning.MINOR_NEWS_NANOS, (long) (seconds * 1e9));
    }

    private static void foresee(Player player, Player other, long at) {
        if (at < player.surveyAt) {
            player.agenda.add(other.member, at);
            player.crossingAt = Math.min(player.crossingAt, at);
        }
    }

    private static long after(double seconds, long now) {
        return now + Math.min(Tuning.RESTING_SURVEY_NANOS, (long) (seconds * 1e9));
    }

    /** Sorts what was found, nearest first, and cuts it to those who can be near. */
    private void keepNearest(Player player, long now) {
        work.spend(found.size() * Tuning.RANKING_WORK, true);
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
