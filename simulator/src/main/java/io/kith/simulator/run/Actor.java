package io.kith.simulator.run;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.Neighbour;
import io.kith.agent.PeerStats;
import io.kith.agent.Update;
import io.kith.agent.core.Game;
import io.kith.protocol.time.Nanos;
import io.kith.simulator.measures.Carrier;
import io.kith.simulator.measures.Stamp;
import io.kith.simulator.network.Scheduler;
import io.kith.simulator.platform.VirtualPeer;
import io.kith.simulator.workload.Channel;
import io.kith.simulator.workload.Player;
import io.kith.simulator.workload.Position;
import io.kith.simulator.workload.Talk;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Plays one player's part as a game would: it says where the player is, publishes, and notes what arrives. */
final class Actor implements Game {
    /** A game moves its player each frame, however seldom it publishes. */
    private static final long MOVE_NANOS = millis(100);

    /** And it says so in the frame in which the player spawns. */
    private static final long FRAME_NANOS = millis(16);

    /** How long a player who has crashed stays away. */
    private static final long DOWN_NANOS = Nanos.seconds(15);

    private final Stage stage;
    private final Player player;
    private final Part part;
    private final SplittableRandom random;
    private final Position position = new Position();
    private final Map<String, Long> drops = new TreeMap<>();
    private @Nullable VirtualPeer peer;
    private boolean present;
    private long peakBytesPerSecond;
    private double halfwayScr;

    Actor(Stage stage, Part part, SplittableRandom random) {
        this.stage = stage;
        this.player = part.player();
        this.part = part;
        this.random = random;
    }

    void schedule() {
        if (player.connectAt() == Nanos.NEVER) {
            return;
        }
        Scheduler clock = stage.clock();
        long interval = stage.workload().state().intervalNanos();
        clock.at(player.connectAt(), this::join);
        clock.at(
                stage.workload().halfway(),
                () -> halfwayScr = stage.ledger().balance(player.name()).scr());
        clock.at(player.appearsAt(), () -> clock.every(MOVE_NANOS, () -> step(false) && interval > MOVE_NANOS));
        clock.at(player.firstUpdateAt(), () -> clock.every(interval, () -> step(true)));
        awaitSpeech(stage.workload().talk(player));
        clock.at(player.leaveAt(), () -> {
            if (peer != null) {
                peer.leave();
            }
        });
    }

    boolean isPlaying() {
        return peer != null && player.isConnected(stage.clock().now());
    }

    void crash() {
        Objects.requireNonNull(peer).crash();
        retire();
        stage.recorder().crashed(player.index(), stage.clock().now());
        stage.clock().after(DOWN_NANOS, () -> {
            if (player.isConnected(stage.clock().now())) {
                join();
            }
        });
    }

    /** Ends the part, and adds its drops to {@code allDrops}. */
    Outcome.Player finish(Map<String, Long> allDrops) {
        retire();
        drops.forEach((reason, count) -> allDrops.merge(reason, count, Long::sum));
        return new Outcome.Player(part.manner(), peakBytesPerSecond, halfwayScr);
    }

    @Override
    public void onUpdate(Update update) {
        stage.recorder()
                .delivered(
                        player.index(),
                        Stamp.read(update.payload()),
                        stage.clock().now(),
                        switch (update.path()) {
                            case DIRECT -> Carrier.DIRECT;
                            case RELAYED -> Carrier.RELAYED;
                            case GATEWAY -> Carrier.GATEWAY;
                        });
    }

    @Override
    public byte[] payloadArray(int length) {
        return stage.payloadArray(length);
    }

    @Override
    public void onEnter(Neighbour neighbour) {}

    @Override
    public void onLeave(Neighbour neighbour) {}

    private void join() {
        boolean returning = stage.clock().now() > player.connectAt();
        VirtualPeer joined = stage.join(part, random.split(), this);
        peer = joined;
        present = false;
        if (returning) {
            // A game plays again once `join` has returned.
            joined.tapTracker(message -> {
                if (message.hasWelcome()) {
                    stage.recorder().recovered(player.index(), stage.clock().now());
                }
            });
        }
    }

    private boolean step(boolean publishing) {
        long now = stage.clock().now();
        if (peer == null || peer.session().welcome() == null || now >= player.leaveAt()) {
            return now < player.leaveAt();
        }
        boolean wasPresent = present;
        present = stage.workload().locate(player.index(), now, position);
        if (present) {
            peer.moveTo(position.x(), position.y(), position.z());
        } else if (wasPresent) {
            peer.stepOut();
        }
        if (!present) {
            awaitSpawn(now);
        } else if (publishing) {
            publish(peer, stage.workload().state(), false);
        }
        return true;
    }

    private void awaitSpeech(Talk talk) {
        if (talk.nextAt() == Nanos.NEVER) {
            return;
        }
        stage.clock().at(talk.nextAt(), () -> {
            if (peer != null
                    && peer.session().welcome() != null
                    && stage.workload()
                            .place(talk.channel(), player.index(), stage.clock().now(), position)) {
                publish(peer, talk.channel(), talk.opensSpurt());
            }
            talk.advance();
            awaitSpeech(talk);
        });
    }

    private void publish(VirtualPeer joined, Channel channel, boolean opensSpurt) {
        byte[] payload = new byte[channel.bytes()];
        Stamp.write(
                stage.recorder()
                        .published(
                                player.index(),
                                channel,
                                opensSpurt,
                                stage.clock().now()),
                payload);
        joined.publish(channel.number(), payload);
    }

    private void awaitSpawn(long now) {
        for (long frame = now + FRAME_NANOS; frame < now + MOVE_NANOS; frame += FRAME_NANOS) {
            if (stage.workload().locate(player.index(), frame, position)) {
                stage.clock().at(frame, () -> step(false));
                return;
            }
        }
    }

    private void retire() {
        if (peer != null) {
            PeerStats stats = peer.session().agent().stats(PeerStats.ServiceTraffic.NONE);
            peakBytesPerSecond = Math.max(peakBytesPerSecond, stats.peakBytesPerSecond());
            stats.drops().forEach((reason, count) -> drops.merge(reason, count, Long::sum));
            drops.merge("uplink_queue", peer.host().overflows(), Long::sum);
            peer = null;
        }
    }
}
