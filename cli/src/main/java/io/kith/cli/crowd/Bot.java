package io.kith.cli.crowd;

import io.kith.agent.AddressSharing;
import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Peer;
import io.kith.protocol.time.Nanos;
import io.kith.simulator.workload.Channel;
import io.kith.simulator.workload.Player;
import io.kith.simulator.workload.Position;
import io.kith.simulator.workload.Talk;
import io.kith.simulator.workload.Workload;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One player's game. Any thread may make it join or leave, and one thread runs its frames. */
final class Bot {
    private static final long LONGEST_FRAME_NANOS = Nanos.millis(100);
    private static final Duration JOIN_TIMEOUT = Duration.ofSeconds(30);

    private final Player player;
    private final Workload workload;
    private final Scoreboard scoreboard;
    private final long framesPerUpdate;
    private final long frameNanos;
    private final Position position = new Position();
    private final Talk talk;
    private volatile @Nullable Peer peer;
    private volatile double peakUplinkShare;
    private boolean inWorld;
    private long frame;
    private long skippedUpdates;

    Bot(Player player, Workload workload, Scoreboard scoreboard) {
        this.player = player;
        this.workload = workload;
        this.scoreboard = scoreboard;
        long interval = workload.state().intervalNanos();
        framesPerUpdate = (interval + LONGEST_FRAME_NANOS - 1) / LONGEST_FRAME_NANOS;
        frameNanos = interval / framesPerUpdate;
        // A slow stream's first update can be seconds after the player appears, and it must move before that.
        frame = -((player.firstUpdateAt() - player.connectAt() - Workload.START) / frameNanos);
        talk = workload.talk(player);
    }

    Player player() {
        return player;
    }

    void join(String ticket) {
        Peer joined = Kith.join(
                ticket,
                JoinOptions.defaults()
                        .withUplinkKbps(player.uplinkKbps())
                        .withAddressSharing(player.optedOut() ? AddressSharing.NOBODY : AddressSharing.ANYONE)
                        .withTimeout(JOIN_TIMEOUT)
                        .withCallbacksOn(Runnable::run));
        joined.onUpdate(update -> scoreboard.delivered(player, update));
        peer = joined;
    }

    /** A voice packet has a frame of its own, as it would on a game's audio thread. */
    long nextFrameAt() {
        return Math.min(nextMoveAt(), talk.nextAt());
    }

    void runFrame(long now) {
        // Like any game, it drops the frames that it is too late for, and does not send them in a burst.
        boolean late = now - nextFrameAt() > LONGEST_FRAME_NANOS;
        if (talk.nextAt() < nextMoveAt()) {
            if (workload.place(talk.channel(), player.index(), now, position)) {
                publish(talk.channel(), talk.opensSpurt(), late);
            }
            talk.advance();
            return;
        }
        boolean publishes = frame++ % framesPerUpdate == 0;
        boolean present = workload.locate(player.index(), now, position);
        Peer joined = peer;
        if (joined != null && !late) {
            if (present) {
                joined.moveTo(position.x(), position.y(), position.z());
            } else if (inWorld) {
                joined.stepOut();
            }
            inWorld = present;
        }
        if (present && publishes) {
            publish(workload.state(), false, late);
        }
    }

    private long nextMoveAt() {
        return player.firstUpdateAt() + frame * frameNanos;
    }

    /** A player who is slow to join, or whose agent refuses an update, still owes its copies. */
    private void publish(Channel channel, boolean opensSpurt, boolean late) {
        if (late) {
            skippedUpdates++;
            return;
        }
        byte[] payload = scoreboard.publishing(player, channel, opensSpurt);
        Peer joined = peer;
        if (joined != null) {
            joined.publish(channel.name(), payload);
        }
    }

    synchronized void leave() {
        Peer joined = peer;
        peer = null;
        if (joined != null) {
            joined.close();
            scoreboard.left(joined.stats());
            peakUplinkShare = (double) joined.stats().peakBytesPerSecond() / player.uplinkBytesPerSecond();
        }
    }

    /** Known once it has left. */
    double peakUplinkShare() {
        return peakUplinkShare;
    }

    long skippedUpdates() {
        return skippedUpdates;
    }
}
