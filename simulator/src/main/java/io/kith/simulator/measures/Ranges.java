package io.kith.simulator.measures;

import io.kith.protocol.time.Nanos;
import io.kith.simulator.workload.Player;
import io.kith.simulator.workload.Position;
import io.kith.simulator.workload.Workload;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** Follows who is truly in range of whom, by looking ten times a second and then narrowing down each entry. */
final class Ranges {
    private static final long STEP_NANOS = Nanos.millis(100);
    private static final long PRECISION_NANOS = Nanos.millis(1);

    private final Workload workload;
    private final double radius;
    private final Audience[] audiences;
    private final Position[] positions;
    private final Position[] nextPositions;
    private final boolean[] staysInWorld;
    private final Grid grid;

    /** {@link Nanos#NEVER} for a player who is down. */
    private final long[] aliveSince;

    private final Durations firstUpdates = new Durations();
    private final IntArrayList found = new IntArrayList();
    private final Position one = new Position();
    private final Position other = new Position();
    private long nextLookAt = Workload.START;
    private double copiesBeyondUplinks;

    Ranges(Workload workload) {
        this.workload = workload;
        int players = workload.players().size();
        radius = workload.updates().radius();
        audiences = new Audience[players];
        positions = new Position[players];
        Arrays.setAll(audiences, player -> new Audience());
        Arrays.setAll(positions, player -> new Position());
        nextPositions = new Position[players];
        Arrays.setAll(nextPositions, player -> new Position());
        staysInWorld = new boolean[players];
        grid = new Grid(players, radius);
        aliveSince = new long[players];
    }

    Audience audience(int source) {
        return audiences[source];
    }

    Durations firstUpdates() {
        return firstUpdates;
    }

    double copiesBeyondUplinks() {
        return copiesBeyondUplinks;
    }

    void advanceTo(long now) {
        while (nextLookAt <= now && nextLookAt <= workload.lastLeaveAt()) {
            look(nextLookAt);
            nextLookAt += STEP_NANOS;
        }
    }

    /** Ends the visits to {@code source} that have ended since the last look. */
    void refresh(int source, long now) {
        Audience audience = audiences[source];
        for (int i = 0; i < audience.size(); i++) {
            Visit visit = audience.at(i);
            if (visit.isLeaving() && !areInRange(source, visit.receiver(), now)) {
                end(visit);
            }
        }
    }

    void setAliveSince(int player, long time) {
        aliveSince[player] = time;
    }

    void end(Visit visit) {
        if (visit.isOwed(visit.seenAt())) {
            firstUpdates.add(visit.firstUpdateNanos());
        }
        visit.leave();
    }

    private void look(long now) {
        grid.clear();
        for (int player = 0; player < audiences.length; player++) {
            if (locate(player, now, positions[player])) {
                staysInWorld[player] = locate(player, now + STEP_NANOS, nextPositions[player]);
                grid.add(player, positions[player], found);
                for (int i = 0; i < found.size(); i++) {
                    see(player, found.getInt(i), now);
                    see(found.getInt(i), player, now);
                }
            }
        }
        long owedStreams = 0;
        long uplinkBytesPerSecond = 0;
        for (Player player : workload.players()) {
            owedStreams += review(audiences[player.index()], now);
            if (player.isConnected(now) && aliveSince[player.index()] <= now) {
                uplinkBytesPerSecond += player.uplinkBytesPerSecond();
            }
        }
        Workload.Updates updates = workload.updates();
        double capacity = (double) uplinkBytesPerSecond / WireCost.loneDatagramBytes(updates.bytes());
        copiesBeyondUplinks += Math.max(0, owedStreams * updates.perSecond() - capacity) * STEP_NANOS / 1e9;
    }

    private void see(int source, int receiver, long now) {
        Visit visit = audiences[source].of(receiver);
        if (!visit.isOpen()) {
            visit.enter(entry(source, receiver, now));
        }
        boolean stays = staysInWorld[source]
                && staysInWorld[receiver]
                && nextPositions[source].isWithin(radius, nextPositions[receiver]);
        visit.seen(now, !stays);
    }

    /** Ends the visits that this look did not see, and counts the receivers that are owed updates. */
    private int review(Audience audience, long now) {
        int owed = 0;
        for (int i = 0; i < audience.size(); i++) {
            Visit visit = audience.at(i);
            if (visit.seenAt() != now) {
                end(visit);
            } else if (visit.isOwed(now)) {
                owed++;
            }
        }
        audience.forgetStale(now);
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
        return aliveSince[player] <= time && workload.locate(player, time, into);
    }
}
