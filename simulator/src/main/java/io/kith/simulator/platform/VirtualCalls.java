package io.kith.simulator.platform;

import com.google.protobuf.MessageLite;
import io.kith.agent.session.Services;
import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.Closenesses;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Receipts;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.Standings;
import io.kith.protocol.rpc.Submitted;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.rpc.TokenClaims;
import io.kith.protocol.time.Nanos;
import io.kith.simulator.measures.WireCost;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Pipe;
import io.kith.tracker.core.AgentLink;
import io.kith.tracker.core.TrackerCore;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One agent's gRPC: each message takes its bytes on the uplinks and its time on the way. */
final class VirtualCalls implements Services {
    private static final long DEADLINE_NANOS = Nanos.seconds(2);
    private static final long SILENCE_NANOS = Nanos.seconds(8);

    private final VirtualPlatform platform;
    private final Host host;
    private final Owner owner;
    private final Map<String, Pipes> connections = new HashMap<>();
    private @Nullable TrackerStream stream;
    private long heardAt;

    interface Owner {
        String token();

        void onTracker(ToAgent message);

        void onTrackerEnd(Refusal refusal);

        /** A reply has been handed to the session. */
        void onReply();
    }

    VirtualCalls(VirtualPlatform platform, Host host, Owner owner) {
        this.platform = platform;
        this.host = host;
        this.owner = owner;
    }

    void openStream() {
        stream = new TrackerStream(platform.tracker(), new Pipes(platform.trackerHost()));
    }

    /** Whether the stream has been cut without a word, and silent for as long as a real agent would wait. */
    boolean isStreamDead() {
        return stream != null
                && stream.pipes.up.isBroken()
                && platform.network().clock().now() - heardAt >= SILENCE_NANOS;
    }

    @Override
    public void report(FromAgent message) {
        TrackerStream to = Objects.requireNonNull(stream);
        to.pipes.toServer(WireCost.streamMessage(message.getSerializedSize()), () -> {
            if (!to.ended) {
                to.tracker.fromAgent(to, message, platform.network().clock().now());
            }
        });
    }

    @Override
    public void submit(Receipts receipts, Reply<Submitted> reply) {
        call("ledger", receipts, caller -> platform.submit(caller, receipts), reply);
    }

    @Override
    public void standings(Acquaintances players, Reply<Standings> reply) {
        call("ledger", players, caller -> platform.ledger().standings(caller.getPlayer(), players), reply);
    }

    @Override
    public void closeness(Acquaintances players, Reply<Closenesses> reply) {
        call("social-graph", players, caller -> platform.closeness(caller, players), reply);
    }

    private <A extends MessageLite> void call(
            String service, MessageLite request, Function<TokenClaims, A> handler, Reply<A> reply) {
        Pipes pipes = connections.compute(
                service, (unused, old) -> old == null || old.up.isBroken() ? new Pipes(platform.servicesHost()) : old);
        String token = owner.token();
        pipes.toServer(WireCost.request(request.getSerializedSize()), () -> {
            A answer = platform.serve(token, handler);
            if (pipes.down.isBroken()) {
                platform.network().clock().after(DEADLINE_NANOS, () -> reply.accept(null));
            }
            pipes.toPlayer(WireCost.response(answer == null ? 0 : answer.getSerializedSize()), () -> {
                reply.accept(answer);
                owner.onReply();
            });
        });
    }

    /** One connection to a service. */
    private final class Pipes {
        final Pipe up;
        final Pipe down;

        Pipes(Host server) {
            up = new Pipe(platform.network(), host, server);
            down = new Pipe(platform.network(), server, host);
            toServer(WireCost.CONNECTION, () -> {});
            up.connect();
        }

        void toServer(WireCost cost, Runnable arrival) {
            platform.meter().controlBytes(cost.total());
            platform.meter().serverBytes(cost.toSender());
            up.send(cost.fromSender(), cost.toSender(), arrival);
        }

        void toPlayer(WireCost cost, Runnable arrival) {
            platform.meter().controlBytes(cost.total());
            platform.meter().serverBytes(cost.fromSender());
            down.send(cost.fromSender(), cost.toSender(), arrival);
        }
    }

    private final class TrackerStream implements AgentLink {
        final TrackerCore tracker;
        final Pipes pipes;
        boolean ended;

        TrackerStream(TrackerCore tracker, Pipes pipes) {
            this.tracker = tracker;
            this.pipes = pipes;
        }

        @Override
        public void send(ToAgent message) {
            toPlayer(message.getSerializedSize(), () -> owner.onTracker(message));
        }

        @Override
        public void end(Refusal refusal, String cause) {
            ended = true;
            toPlayer(cause.length(), () -> owner.onTrackerEnd(refusal));
        }

        private void toPlayer(int bytes, Runnable arrival) {
            pipes.toPlayer(WireCost.streamMessage(bytes), () -> {
                if (equals(stream)) {
                    heardAt = platform.network().clock().now();
                    arrival.run();
                }
            });
        }
    }
}
