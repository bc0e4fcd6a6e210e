package io.kith.simulator.workload;

import io.kith.protocol.time.Nanos;
import java.util.List;

/**
 * Everything that a run plays. Time is in nanoseconds: the first players connect at 0, play lasts from {@link #START}
 * to {@link #end()}, and the last ones leave at {@link #lastLeaveAt()}. Safe for use by several threads.
 */
public final class Workload {
    /** How long a player is connected before it first appears, and after it last does. */
    static final long MARGIN_NANOS = Nanos.seconds(2);

    public static final long START = MARGIN_NANOS;

    static final long LONGEST_SECONDS = 24 * 60 * 60;

    /** What every player sends, and how far it reaches. */
    public record Updates(double radius, int bytes, double perSecond) {
        public long intervalNanos() {
            return Math.round(1e9 / perSecond);
        }

        /** A top rate for the channel that lets the stream through, with room for jitter. */
        public int maxKbps() {
            return (int) Math.ceil(1.25 * bytes * Math.max(1, perSecond) * Byte.SIZE / 1000);
        }
    }

    private final List<Player> players;
    private final Track[] tracks;
    private final long end;
    private final Updates updates;
    private final FriendGraph friends;
    private final Delays delays;

    Workload(List<Player> players, List<Track> tracks, long end, Updates updates, FriendGraph friends, Delays delays) {
        this.players = List.copyOf(players);
        this.tracks = tracks.toArray(Track[]::new);
        this.end = end;
        this.updates = updates;
        this.friends = friends;
        this.delays = delays;
    }

    /** Starts from the paper's scenario. */
    public static WorkloadBuilder builder() {
        return new WorkloadBuilder();
    }

    /** By index. */
    public List<Player> players() {
        return players;
    }

    /** Those who appear before the run ends. */
    public List<Player> playing() {
        return players.stream()
                .filter(player -> player.connectAt() != Nanos.NEVER)
                .toList();
    }

    /** From then on nobody is in the world. */
    public long end() {
        return end;
    }

    public long halfway() {
        return (START + end) / 2;
    }

    public long lastLeaveAt() {
        return end + MARGIN_NANOS;
    }

    public double playSeconds() {
        return (end - START) / 1e9;
    }

    public Updates updates() {
        return updates;
    }

    public FriendGraph friends() {
        return friends;
    }

    public Delays delays() {
        return delays;
    }

    /** Fills {@code into} with the player's true position, or returns false if it is out of the world. */
    public boolean locate(int player, long time, Position into) {
        return time < end && tracks[player].locate(time - START, into);
    }
}
