package io.kith.simulator.measures;

import io.kith.protocol.time.Nanos;
import io.kith.simulator.workload.Channel;
import io.kith.simulator.workload.Position;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** Follows who is truly in range of whom on one channel, by regular looks and by narrowing down each entry. */
final class Ranges {
    static final long STEP_NANOS = Nanos.millis(100);
    private static final long PRECISION_NANOS = Nanos.millis(1);

    private final Presence presence;
    private final Channel channel;
    private final double radius;
    private final Visits visits;
    private final Position[] positions;
    private final Position[] nextPositions;
    private final boolean[] staysInWorld;
    private final Grid grid;
    private final int[] owedReceivers;
    private final Durations firstUpdates = new Durations();
    private final IntArrayList found = new IntArrayList();
    private final Position one = new Position();
    private final Position other = new Position();

    Ranges(Presence presence, Channel channel) {
        this.presence = presence;
        this.channel = channel;
        int players = presence.players();
        radius = channel.radius();
        visits = new Visits(players);
        positions = new Position[players];
        Arrays.setAll(positions, player -> new Position());
        nextPositions = new Position[players];
        Arrays.setAll(nextPositions, player -> new Position());
        staysInWorld = new boolean[players];
        grid = new Grid(players, radius);
        owedReceivers = new int[players];
    }

    Visits visits() {
        return visits;
    }

    Durations firstUpdates() {
        return firstUpdates;
    }

    /** As of the last look. */
    int owedReceivers(int source) {
        return owedReceivers[source];
    }

    /** Ends the visits to {@code source} that have ended since the last look. */
    void refresh(int source, long now) {
        for (Visit visit : visits.to(source)) {
            if (visit.isLeaving() && !areInRange(source, visit.receiver(), now)) {
                end(visit);
            }
        }
    }

    void end(Visit visit) {
        if (visit.isOwed(visit.seenAt())) {
            firstUpdates.add(visit.firstUpdateNanos());
        }
        visit.leave();
    }

    /** Call it once in each {@link #STEP_NANOS}. */
    void look(long now) {
        grid.clear();
        for (int player = 0; player < positions.length; player++) {
            if (locate(player, now, positions[player])) {
                staysInWorld[player] = locate(player, now + STEP_NANOS, nextPositions[player]);
                grid.add(player, positions[player], found);
                for (int i = 0; i < found.size(); i++) {
                    see(player, found.getInt(i), now);
                    see(found.getInt(i), player, now);
                }
            }
        }
        for (int source = 0; source < positions.length; source++) {
            owedReceivers[source] = review(source, now);
        }
    }

    private void see(int source, int receiver, long now) {
        Visit visit = visits.of(source, receiver);
        if (!visit.isOpen()) {
            visit.enter(entry(source, receiver, now));
        }
        boolean stays = staysInWorld[source]
                && staysInWorld[receiver]
                && nextPositions[source].isWithin(radius, nextPositions[receiver]);
        visit.seen(now, !stays);
    }

    /** Ends the visits that this look did not see, and counts the receivers that are owed updates. */
    private int review(int source, long now) {
        int owed = 0;
        for (Visit visit : visits.to(source)) {
            if (visit.seenAt() != now) {
                end(visit);
            } else if (visit.isOwed(now)) {
                owed++;
            }
        }
        if (now % Recorder.DEADLINE_NANOS < STEP_NANOS) {
            visits.forgetStale(source, now);
        }
        return owed;
    }

    private long entry(int source, int receiver, long now) {
        long outside = now - STEP_NANOS;
        long inside = now;
        while (inside - outside > PRECISION_NANOS) {
            long middle = (outside + inside) / 2;
            if (areInRange(source, receiver, middle)) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        return inside;
    }

    private boolean areInRange(int source, int receiver, long time) {
        return locate(source, time, one) && locate(receiver, time, other) && one.isWithin(radius, other);
    }

    private boolean locate(int player, long time, Position into) {
        return presence.place(channel, player, time, into);
    }
}
