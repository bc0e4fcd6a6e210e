package io.kith.agent.driver;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.JoinException;
import io.kith.agent.JoinOptions;
import io.kith.agent.PeerStats;
import io.kith.agent.core.AgentSetup;
import io.kith.agent.session.WorldSession;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.rpc.Welcome;
import io.kith.protocol.time.Nanos;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A world's session on its thread, with its stream to a tracker and its calls to the other services. */
final class WorldLoop extends SessionLoop<WorldSession> {
    /** How long the tracker has to see a goodbye through. */
    private static final long GOODBYE_NANOS = millis(400);

    /** Completes with the first welcome, or fails with the refusal. */
    final CompletableFuture<Welcome> joined = new CompletableFuture<>();

    private final Consumer<Welcome> onWelcome;
    private final TrackerStream tracker;
    private final GrpcServices services;
    private final WorldSession session;
    private int moves;
    private long goneAt = Nanos.NEVER;

    WorldLoop(String ticket, List<ServiceAddress> trackers, JoinOptions options, Consumer<Welcome> onWelcome) {
        super(options);
        this.onWelcome = onWelcome;
        this.tracker = new TrackerStream(trackers, loop, this::execute, new FromTracker());
        this.services = new GrpcServices(tracker, loop, this::execute);
        this.session = new WorldSession(
                ticket,
                Sharing.valueOf("SHARING_" + options.addressSharing()),
                AgentSetup.of(options),
                this::send,
                services,
                callbacks,
                0);
        session.agent().mesh().setDialer(dialer);
    }

    String describeFailure() {
        return tracker.describeFailure();
    }

    @Override
    WorldSession session() {
        return session;
    }

    @Override
    boolean advanceSession(long now) {
        if (!session.isGone()) {
            int latest = session.agent().mesh().presence().moves();
            if (latest != moves) {
                moves = latest;
                services.reconnect();
            }
            tracker.advance(now);
        }
        session.advance(now);
        if (!session.isGone()) {
            return true;
        }
        goneAt = Math.min(goneAt, now);
        return tracker.isOpen() && now - goneAt < GOODBYE_NANOS;
    }

    @Override
    PeerStats.ServiceTraffic traffic() {
        return services.traffic();
    }

    @Override
    void closeServices() {
        services.close();
    }

    private final class FromTracker implements TrackerStream.Listener {
        @Override
        public FromAgent hello() {
            return session.hello();
        }

        @Override
        public boolean onMessage(ToAgent message) {
            if (!session.onTracker(message, now())) {
                return false;
            }
            services.heard(message, session.token());
            if (message.hasWelcome()) {
                onWelcome.accept(message.getWelcome());
                joined.complete(message.getWelcome());
            }
            return true;
        }

        @Override
        public void onLost() {
            session.onTrackerLost();
        }

        @Override
        public void onRefused(Refusal refusal, String cause) {
            JoinException failure = WorldPeer.failure(refusal, cause);
            if (!joined.completeExceptionally(failure)) {
                callbacks.onEnd(failure);
            }
            tracker.stopRetrying();
            session.onTrackerLost();
            session.leave(now());
        }
    }
}
