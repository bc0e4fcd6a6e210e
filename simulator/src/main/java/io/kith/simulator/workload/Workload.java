package io.kith.simulator.workload;

import io.kith.protocol.time.Nanos;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Everything that a run plays. Time is in nanoseconds: the first players connect at 0, play lasts from {@link #START}
 * to {@link #end()}, and the last ones leave at {@link #lastLeaveAt()}. Safe for use by several threads.
 */
public final class Workload {
    /** How long a player is connected before it first appears, and after it last does. */
    static final long MARGIN_NANOS = Nanos.seconds(2);

    public static final long START = MARGIN_NANOS;

    static final long LONGEST_SECONDS = 24 * 60 * 60;

    private final List<Player> players;
    private final Track[] tracks;
    private final long end;
    private final List<Channel> channels;
    private final FriendGraph friends;
    private final Delays delays;
    private final Parties parties;
    private final long[] talkSeeds;

    Workload(
            List<Player> players,
            List<Track> tracks,
            long end,
            List<Channel> channels,
            FriendGraph friends,
            Delays delays,
            SplittableRandom random) {
        this.players = List.copyOf(players);
        this.tracks = tracks.toArray(Track[]::new);
        this.end = end;
        this.channels = channels;
        this.friends = friends;
        this.delays = delays;
        this.parties = new Parties(this.players, random);
        this.talkSeeds = random.longs(players.size()).toArray();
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

    /** By number. */
    public List<Channel> channels() {
        return channels;
    }

    /** The channel on which everybody publishes steadily. */
    public Channel state() {
        return channels.get(0);
    }

    /** Starts a walk through what the player says, which is the same each time. */
    public Talk talk(Player player) {
        return new Talk(
                channels.stream().filter(Channel::isSpoken).toList(),
                player,
                new SplittableRandom(talkSeeds[player.index()]));
    }

    /** The members of each group, by its name. There are none unless a channel needs them. */
    public Map<String, List<Player>> groups() {
        return channels.stream().anyMatch(Channel::isGroup) ? parties.byName(playing()) : Map.of();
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

    /** As {@link #locate}, for where the player speaks and listens on a channel. False if it can do neither. */
    public boolean place(Channel channel, int player, long time, Position into) {
        return channel.isGroup() ? parties.locate(player, time, into) : locate(player, time, into);
    }
}
