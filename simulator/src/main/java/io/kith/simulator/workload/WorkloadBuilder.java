package io.kith.simulator.workload;

import static io.kith.simulator.workload.InputException.check;

import io.kith.protocol.Limits;
import io.kith.protocol.time.Nanos;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Gathers a workload's settings. Each method throws {@link InputException} for what cannot be used. */
public final class WorkloadBuilder {
    /** Room for the stamp by which a run knows an update again. */
    public static final int SMALLEST_UPDATE_BYTES = Integer.BYTES;

    private static final long PAPER_NANOS = Nanos.seconds(600);

    /** Bounds the memory that a crowd's waypoints take. */
    private static final double MOST_PLAYER_SECONDS = 1e8;

    private long seed = 1;
    private int crowdSize = Crowd.PAPER_PLAYERS;
    private double zipfExponent = 0.8;
    private @Nullable Movement recording;
    private double radius = Crowd.PAPER_RADIUS;
    private @Nullable Long durationNanos;
    private Profile profile = Profile.PAPER;
    private @Nullable Integer updateBytes;
    private @Nullable Double updatesPerSecond;
    private Uplinks uplinks = Uplinks.PAPER;
    private double optOutShare;
    private int @Nullable [][] everyonesFriends;
    private double @Nullable [][] roundTripMillis;

    WorkloadBuilder() {}

    public WorkloadBuilder seed(long seed) {
        this.seed = seed;
        return this;
    }

    public WorkloadBuilder crowdSize(int players) {
        check(
                players >= 2 && players <= Limits.WORLD_PLAYERS,
                "A crowd has 2 to " + Limits.WORLD_PLAYERS + " players, not " + players);
        crowdSize = players;
        return this;
    }

    public WorkloadBuilder zipfExponent(double exponent) {
        check(exponent >= 0 && exponent <= 10, "The Zipf exponent is 0 to 10, not " + exponent);
        zipfExponent = exponent;
        return this;
    }

    /** Plays a recording in place of the crowd. */
    public WorkloadBuilder movement(Path file) {
        recording = MovementFile.read(file);
        return this;
    }

    public WorkloadBuilder radius(double radius) {
        check(radius >= 1e-3 && radius <= 1e9, "The radius is 0.001 to 1e9, not " + radius);
        this.radius = radius;
        return this;
    }

    /** A recording that is shorter ends the run sooner. */
    public WorkloadBuilder durationSeconds(double seconds) {
        check(
                seconds > 0 && seconds <= Workload.LONGEST_SECONDS,
                "The duration is more than 0 and at most " + Workload.LONGEST_SECONDS + " s, not " + seconds);
        durationNanos = Math.round(seconds * 1e9);
        return this;
    }

    public WorkloadBuilder profile(Profile profile) {
        this.profile = profile;
        return this;
    }

    /** This and the rate are of the state channel, in place of the profile's. */
    public WorkloadBuilder updateBytes(int bytes) {
        check(
                bytes >= SMALLEST_UPDATE_BYTES && bytes <= Limits.UPDATE_BYTES,
                "An update has " + SMALLEST_UPDATE_BYTES + " to " + Limits.UPDATE_BYTES + " bytes, not " + bytes);
        updateBytes = bytes;
        return this;
    }

    public WorkloadBuilder updatesPerSecond(double rate) {
        check(
                rate >= 0.1 && rate <= Limits.UPDATES_PER_SECOND,
                "The update rate is 0.1 to " + Limits.UPDATES_PER_SECOND + " a second, not " + rate);
        updatesPerSecond = rate;
        return this;
    }

    public WorkloadBuilder uplinks(Uplinks uplinks) {
        this.uplinks = uplinks;
        return this;
    }

    public WorkloadBuilder optOutShare(double share) {
        check(share >= 0 && share <= 1, "The share of players who opt out is 0 to 1, not " + share);
        optOutShare = share;
        return this;
    }

    /** Takes friendships from a file, in place of generated ones. */
    public WorkloadBuilder friends(Path file) {
        everyonesFriends = Friendships.read(file);
        return this;
    }

    /** With no unit the file is in milliseconds, and is refused if it looks like seconds. */
    public WorkloadBuilder roundTrips(Path file, @Nullable RoundTripUnit unit) {
        roundTripMillis = RoundTripFile.read(file, unit);
        return this;
    }

    /** May be called again with other settings, and reads no file twice. */
    public Workload build() {
        // Each aspect has a generator of its own, so that changing one setting leaves the others' draws alone.
        SplittableRandom random = new SplittableRandom(seed);
        SplittableRandom forMovement = random.split();
        SplittableRandom forFriends = random.split();
        SplittableRandom forDelays = random.split();
        long length = lengthNanos();
        Movement movement = recording != null ? recording : Crowd.wander(crowdSize, zipfExponent, length, forMovement);
        int count = movement.names().size();
        List<Channel> channels = profile.channels(radius, updateBytes, updatesPerSecond);
        return new Workload(
                players(movement, length, channels.get(0).intervalNanos(), random),
                movement.tracks(),
                Workload.START + length,
                channels,
                everyonesFriends == null
                        ? FriendGraph.generate(count, forFriends)
                        : FriendGraph.around(everyonesFriends, count, forFriends),
                roundTripMillis == null ? Delays.none(count) : Delays.place(roundTripMillis, count, forDelays),
                random.split());
    }

    private long lengthNanos() {
        if (recording != null) {
            return Math.min(recording.lengthNanos(), durationNanos == null ? Nanos.NEVER : durationNanos);
        }
        long length = durationNanos == null ? PAPER_NANOS : durationNanos;
        check(
                crowdSize * (length / 1e9) <= MOST_PLAYER_SECONDS,
                "A crowd's size times its duration is at most 100 million player-seconds");
        return length;
    }

    private List<Player> players(Movement movement, long length, long intervalNanos, SplittableRandom random) {
        int count = movement.names().size();
        int[] uplinkRank = Shuffle.order(count, random);
        int[] optOutRank = Shuffle.order(count, random);
        List<Player> players = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            Track track = movement.tracks().get(index);
            long appearsAt = Workload.START + track.firstAt();
            long connectAt = track.firstAt() < length ? appearsAt - Workload.MARGIN_NANOS : Nanos.NEVER;
            long leaveAt = Workload.START + Math.min(track.lastAt(), length) + Workload.MARGIN_NANOS;
            players.add(new Player(
                    index,
                    movement.names().get(index),
                    uplinks.kbpsAt((uplinkRank[index] + 0.5) / count),
                    optOutRank[index] < Math.round(optOutShare * count),
                    connectAt,
                    leaveAt,
                    appearsAt + (long) (random.nextDouble() * intervalNanos)));
        }
        return players;
    }
}
