package io.kith.agent.driver;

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
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@link Peer} that a game holds. It checks each call on the game's thread, and hands it to the session's loop. */
abstract class NetworkPeer<S extends Session> implements Peer {
    private final TokenBucket broadcasts = new TokenBucket(
            EventLimits.PLAYER_EVENTS_PER_WINDOW * 1000.0 / EventLimits.WINDOW_MILLIS,
            EventLimits.PLAYER_EVENTS_PER_WINDOW);

    /** An array, since a world has few channels and a map is slower to read when it is not in the cache. */
    private volatile ChannelGate[] gates = {};

    private volatile boolean closed;

    abstract SessionLoop<S> loop();

    boolean isClosed() {
        return closed || loop().ended.isDone();
    }

    @Override
    public Set<String> channels() {
        return Arrays.stream(gates)
                .map(gate -> gate.name)
                .collect(Collectors.collectingAndThen(
                        Collectors.toCollection(LinkedHashSet::new), Collections::unmodifiableSet));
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
        return !isClosed() && mayPublish(gate) && gate.publish(payload);
    }

    /** For what a game does in the same frame as it publishes. */
    void tellWithUpdate(Consumer<S> task) {
        loop().leave(task);
        long now = loop().now();
        for (ChannelGate gate : gates) {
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
        return loop().session().agent().mayPublish(gate.number);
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
        int number = gate(channel).number;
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
        return loop().callbacks.messages.send(loop(), player, gate(channel).spec, payload, delivery);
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
        int number = gate(channel).number;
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
        loop().tell(session -> {
            Arrays.stream(gates).forEach(ChannelGate::collect);
            session.leave(loop().now());
        });
        if (!SharedLoops.isCurrentThread()) {
            loop().ended.join();
        }
    }

    private ChannelGate gate(String channel) {
        for (ChannelGate gate : gates) {
            if (gate.name.equals(channel)) {
                return gate;
            }
        }
        throw new IllegalArgumentException("The world has no channel \"" + channel + "\"; it has " + channels());
    }

    void setChannels(List<ChannelSpec> channels) {
        gates = channels.stream()
                .map(spec -> Arrays.stream(gates)
                        .filter(old -> old.spec.equals(spec))
                        .findAny()
                        .orElseGet(() -> new ChannelGate(spec, loop())))
                .toArray(ChannelGate[]::new);
    }
}
