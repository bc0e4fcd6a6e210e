package io.kith.agent.driver;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.JoinException;
import io.kith.agent.JoinOptions;
import io.kith.agent.Neighbour;
import io.kith.agent.Peer;
import io.kith.agent.PeerStats;
import io.kith.agent.Receiver;
import io.kith.agent.Update;
import io.kith.agent.session.WorldSession;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.TicketClaims;
import io.kith.protocol.rpc.Welcome;
import io.kith.protocol.ticket.RefusedException;
import io.kith.protocol.ticket.Tickets;
import io.kith.protocol.wire.Drop;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The {@link Peer} that a game holds. It checks each call on the game's thread, and hands it to the session's loop. */
public final class NetworkPeer implements Peer {
    /** Far beyond any map, and well within what a double tells apart. */
    private static final double FARTHEST = 1e12;

    /** After a pause of the process, older updates are dropped: sent in a burst, they would only delay the new ones. */
    private static final long STALE_NANOS = millis(500);

    private final TicketClaims ticket;
    private final SessionLoop loop;
    private final AtomicReference<@Nullable Consumer<WorldSession>> nextMove = new AtomicReference<>();
    private volatile Map<String, ChannelGate> gates = Map.of();
    private volatile boolean closed;

    private NetworkPeer(String text, TicketClaims ticket, JoinOptions options) {
        this.ticket = ticket;
        this.loop = new SessionLoop(text, ticket.getTrackersList(), options, this::onWelcome);
    }

    /** See {@link io.kith.agent.Kith#join}. */
    public static Peer join(String ticket, JoinOptions options) {
        NetworkPeer peer;
        try {
            peer = new NetworkPeer(ticket.strip(), Tickets.read(ticket), options);
        } catch (RefusedException e) {
            throw failure(e.refusal(), String.valueOf(e.getMessage()));
        }
        peer.awaitWelcome(options.timeout());
        return peer;
    }

    static JoinException failure(Refusal refusal, String cause) {
        return new JoinException(
                switch (refusal) {
                    case REFUSAL_MALFORMED -> JoinException.Reason.MALFORMED;
                    case REFUSAL_EXPIRED -> JoinException.Reason.EXPIRED;
                    case REFUSAL_EJECTED -> JoinException.Reason.EJECTED;
                    case REFUSAL_REPLACED -> JoinException.Reason.REPLACED;
                    default -> JoinException.Reason.REFUSED;
                },
                cause);
    }

    @Override
    public String player() {
        return ticket.getPlayer();
    }

    @Override
    public String world() {
        return ticket.getWorld();
    }

    @Override
    public Set<String> channels() {
        return gates.keySet();
    }

    @Override
    public void onUpdate(Consumer<Update> listener) {
        loop.callbacks().updateListener = Objects.requireNonNull(listener);
    }

    @Override
    public void onEnter(Consumer<Neighbour> listener) {
        loop.callbacks().enterListener = Objects.requireNonNull(listener);
    }

    @Override
    public void onLeave(Consumer<Neighbour> listener) {
        loop.callbacks().leaveListener = Objects.requireNonNull(listener);
    }

    @Override
    public void onEnd(Consumer<JoinException> listener) {
        loop.callbacks().endListener = Objects.requireNonNull(listener);
    }

    @Override
    public void moveTo(double x, double y, double z) {
        if (!(Math.abs(x) <= FARTHEST && Math.abs(y) <= FARTHEST && Math.abs(z) <= FARTHEST)) {
            throw new IllegalArgumentException(
                    "A position must be within " + FARTHEST + " of the origin on each axis, not " + List.of(x, y, z));
        }
        long now = loop.now();
        move(session -> session.moveTo(x, y, z, now));
    }

    @Override
    public void stepOut() {
        move(WorldSession::stepOut);
    }

    @Override
    public boolean publish(String channel, byte[] payload) {
        ChannelGate gate = gate(channel);
        if (payload.length > Limits.UPDATE_BYTES) {
            throw new IllegalArgumentException(
                    "An update has at most " + Limits.UPDATE_BYTES + " bytes, not " + payload.length);
        }
        if (closed || loop.ended.isDone() || !gate.admits(payload.length, loop::now)) {
            return false;
        }
        byte[] copy = payload.clone();
        long calledAt = loop.now();
        loop.tell(session -> {
            long now = loop.now();
            if (now - calledAt > STALE_NANOS) {
                session.agent().mesh().station().drop(Drop.BACKLOG);
            } else {
                session.agent().publish(gate.spec().getNumber(), copy, now);
            }
        });
        return true;
    }

    @Override
    public int poll() {
        return loop.callbacks().poll();
    }

    @Override
    public List<Receiver> receivers(String channel) {
        int number = gate(channel).spec().getNumber();
        return loop.ask(session -> session.agent().outbox().receivers(number)).orElse(List.of());
    }

    @Override
    public PeerStats stats() {
        return loop.stats();
    }

    @Override
    public void close() {
        closed = true;
        loop.tell(session -> session.leave(loop.now()));
        if (!SharedLoops.isCurrentThread()) {
            loop.ended.join();
        }
    }

    private void awaitWelcome(Duration timeout) {
        loop.tell(session -> {});
        try {
            loop.joined.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            JoinException refusal = (JoinException) Objects.requireNonNull(e.getCause());
            throw new JoinException(refusal.reason(), String.valueOf(refusal.getMessage()));
        } catch (TimeoutException e) {
            close();
            throw new JoinException(
                    JoinException.Reason.UNREACHABLE,
                    "The tracker is unreachable after " + timeout.toMillis() + " ms, at " + loop.describeFailure());
        } catch (InterruptedException e) {
            close();
            Thread.currentThread().interrupt();
            throw new JoinException(JoinException.Reason.UNREACHABLE, "Interrupted while waiting for the tracker");
        }
    }

    /** Only the latest of several moves matters, so a busy game costs the loop no more than an idle one. */
    private void move(Consumer<WorldSession> move) {
        if (!closed && nextMove.getAndSet(move) == null) {
            loop.tell(
                    session -> Objects.requireNonNull(nextMove.getAndSet(null)).accept(session));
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

    private void onWelcome(Welcome welcome) {
        Map<String, ChannelGate> fresh = new LinkedHashMap<>();
        for (ChannelSpec spec : welcome.getChannelsList()) {
            ChannelGate old = gates.get(spec.getName());
            fresh.put(spec.getName(), old != null && old.spec().equals(spec) ? old : new ChannelGate(spec));
        }
        gates = Collections.unmodifiableMap(fresh);
    }
}
