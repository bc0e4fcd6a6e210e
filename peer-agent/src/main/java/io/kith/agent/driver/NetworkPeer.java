package io.kith.agent.driver;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.Broadcast;
import io.kith.agent.Delivery;
import io.kith.agent.JoinException;
import io.kith.agent.Message;
import io.kith.agent.Neighbour;
import io.kith.agent.Peer;
import io.kith.agent.PeerStats;
import io.kith.agent.Receiver;
import io.kith.agent.Transport;
import io.kith.agent.Update;
import io.kith.agent.core.AgentSetup;
import io.kith.agent.core.Session;
import io.kith.protocol.Limits;
import io.kith.protocol.gossip.EventLimits;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.time.TokenBucket;
import io.kith.protocol.wire.Drop;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The {@link Peer} that a game holds. It checks each call on the game's thread, and hands it to the session's loop. */
abstract class NetworkPeer<S extends Session> implements Peer {
    /** After a pause of the process, older updates are dropped: sent in a burst, they would only delay the new ones. */
    private static final long STALE_NANOS = millis(500);

    private final TokenBucket broadcasts = new TokenBucket(
            EventLimits.PLAYER_EVENTS_PER_WINDOW * 1000.0 / EventLimits.WINDOW_MILLIS,
            EventLimits.PLAYER_EVENTS_PER_WINDOW);

    private volatile Map<String, ChannelGate> gates = Map.of();
    private volatile boolean closed;

    abstract SessionLoop<S> loop();

    boolean isClosed() {
        return closed || loop().ended.isDone();
    }

    @Override
    public Set<String> channels() {
        return gates.keySet();
    }

    @Override
    public void onUpdate(Consumer<Update> listener) {
        loop().callbacks.updateListener = Objects.requireNonNull(listener);
    }

    @Override
    public void onEnter(Consumer<Neighbour> listener) {
        loop().callbacks.enterListener = Objects.requireNonNull(listener);
    }

    @Override
    public void onLeave(Consumer<Neighbour> listener) {
        loop().callbacks.leaveListener = Objects.requireNonNull(listener);
    }

    @Override
    public void onEnd(Consumer<JoinException> listener) {
        loop().callbacks.endListener = Objects.requireNonNull(listener);
    }

    @Override
    public boolean publish(String channel, byte[] payload) {
        ChannelGate gate = gate(channel);
        if (payload.length > Limits.UPDATE_BYTES) {
            throw new IllegalArgumentException(
                    "An update has at most " + Limits.UPDATE_BYTES + " bytes, not " + payload.length);
        }
        long calledAt = loop().now();
        if (isClosed() || !mayPublish(gate) || !gate.admits(payload.length, calledAt)) {
            return false;
        }
        loop().leave(new Publication(gate, Arrays.copyOf(payload, payload.length), calledAt));
        if (!gate.isAwaited(calledAt)) {
            loop().rouse();
        }
        return true;
    }

    /** For what a game does in the same frame as it publishes. */
    void tellWithUpdate(Consumer<S> task) {
        loop().leave(task);
        long now = loop().now();
        for (ChannelGate gate : gates.values()) {
            if (gate.isAwaited(now)) {
                return;
            }
        }
        loop().rouse();
    }

    @Override
    public boolean mayPublish(String channel) {
        return mayPublish(gate(channel));
    }

    private boolean mayPublish(ChannelGate gate) {
        return loop().session().agent().mayPublish(gate.spec().getNumber());
    }

    @Override
    public void mute(String player, String channel) {
        setMuted(player, channel, true);
    }

    @Override
    public void unmute(String player, String channel) {
        setMuted(player, channel, false);
    }

    private void setMuted(String player, String channel, boolean muted) {
        Objects.requireNonNull(player);
        int number = gate(channel).spec().getNumber();
        loop().tell(session -> session.agent().hearing().setMuted(player, number, muted, loop().now()));
    }

    @Override
    public void capDownlink(int kbps) {
        AgentSetup.requireKbps("downlink's cap", kbps, 0);
        loop().tell(session -> session.agent().hearing().cap(AgentSetup.bytesPerSecond(kbps), loop().now()));
    }

    @Override
    public boolean broadcast(byte[] payload) {
        EventLimits.checkPayload(payload.length);
        synchronized (broadcasts) {
            if (isClosed() || !broadcasts.take(1, loop().now())) {
                return false;
            }
        }
        byte[] copy = payload.clone();
        loop().tell(session -> session.broadcast(copy, loop().now()));
        return true;
    }

    @Override
    public void onBroadcast(Consumer<Broadcast> listener) {
        loop().callbacks.broadcastListener = Objects.requireNonNull(listener);
    }

    @Override
    public CompletableFuture<@Nullable Void> send(String player, String channel, byte[] payload, Delivery delivery) {
        return loop().callbacks.messages.send(loop(), player, gate(channel).spec(), payload, delivery);
    }

    @Override
    public void onMessage(Consumer<Message> listener) {
        loop().callbacks.messages.listen(loop(), listener);
    }

    @Override
    public int poll() {
        return loop().callbacks.poll();
    }

    @Override
    public List<Receiver> receivers(String channel) {
        int number = gate(channel).spec().getNumber();
        return loop().ask(session -> session.agent().outbox().receivers(number)).orElse(List.of());
    }

    @Override
    public Transport transport() {
        return loop().session().agent().transport();
    }

    @Override
    public void onTransport(Consumer<Transport> listener) {
        loop().callbacks.transportListener = Objects.requireNonNull(listener);
    }

    @Override
    public PeerStats stats() {
        return loop().stats();
    }

    @Override
    public void close() {
        closed = true;
        loop().tell(session -> session.leave(loop().now()));
        if (!SharedLoops.isCurrentThread()) {
            loop().ended.join();
        }
    }

    private ChannelGate gate(String channel) {
        ChannelGate gate = gates.get(channel);
        if (gate == null) {
            throw new IllegalArgumentException(
                    "The world has no channel \"" + channel + "\"; it has " + gates.keySet());
        }
        return gate;
    }

    void setChannels(List<ChannelSpec> channels) {
        Map<String, ChannelGate> fresh = new LinkedHashMap<>();
        for (ChannelSpec spec : channels) {
            ChannelGate old = gates.get(spec.getName());
            fresh.put(
                    spec.getName(),
                    old != null && old.spec().equals(spec) ? old : new ChannelGate(spec, new Lookout(loop()::at)));
        }
        gates = Collections.unmodifiableMap(fresh);
    }

    /** No lambda: a game publishes too seldom for the optimising compiler, and without it lambdas are slow to make. */
    private final class Publication implements Consumer<S> {
        private final ChannelGate gate;
        private final byte[] payload;
        private final long calledAt;

        Publication(ChannelGate gate, byte[] payload, long calledAt) {
            this.gate = gate;
            this.payload = payload;
            this.calledAt = calledAt;
        }

        @Override
        public void accept(S session) {
            gate.lookout.published(calledAt);
            if (loop().now() - calledAt > STALE_NANOS) {
                session.agent().mesh().station().drop(Drop.BACKLOG);
            } else {
                session.agent().publish(gate.spec().getNumber(), payload, calledAt);
            }
        }
    }
}
