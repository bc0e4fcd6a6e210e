package io.kith.agent.driver;

import io.kith.agent.JoinException;
import io.kith.agent.JoinOptions;
import io.kith.agent.Peer;
import io.kith.agent.session.WorldSession;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.TicketClaims;
import io.kith.protocol.ticket.RefusedException;
import io.kith.protocol.ticket.Tickets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@link Peer} in a world. */
public final class WorldPeer extends NetworkPeer<WorldSession> {
    /** Far beyond any map, and well within what a double tells apart. */
    private static final double FARTHEST = 1e12;

    private final TicketClaims ticket;
    private final WorldLoop loop;
    private final AtomicReference<@Nullable Consumer<WorldSession>> nextMove = new AtomicReference<>();

    private WorldPeer(String text, TicketClaims ticket, JoinOptions options) {
        this.ticket = ticket;
        this.loop = new WorldLoop(
                text, ticket.getTrackersList(), options, welcome -> setChannels(welcome.getChannelsList()));
    }

    /** See {@link io.kith.agent.Kith#join}. */
    public static Peer join(String ticket, JoinOptions options) {
        WorldPeer peer;
        try {
            peer = new WorldPeer(ticket.strip(), Tickets.read(ticket), options);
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
    WorldLoop loop() {
        return loop;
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
        if (!isClosed() && nextMove.getAndSet(move) == null) {
            tellWithUpdate(
                    session -> Objects.requireNonNull(nextMove.getAndSet(null)).accept(session));
        }
    }
}
