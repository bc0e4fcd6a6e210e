package io.kith.agent.driver;

import io.kith.agent.JoinException;
import io.kith.agent.JoinOptions;
import io.kith.agent.PlayerKey;
import io.kith.agent.RoomOptions;
import io.kith.agent.core.AgentSetup;
import io.kith.agent.room.RoomSession;
import io.kith.protocol.Endpoints;
import io.kith.protocol.address.Scope;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.wire.DatagramSink;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A room's session on its thread. */
final class RoomLoop extends SessionLoop<RoomSession> {
    /** Completes once the player is in, or fails with the reason why it will not be. */
    final CompletableFuture<Void> ready = new CompletableFuture<>();

    private volatile @Nullable RoomSession session;

    /** Founds or joins. */
    interface Start {
        RoomSession session(RoomSession.Self self, AgentSetup setup, DatagramSink socket, long now);
    }

    RoomLoop(JoinOptions options) {
        super(options);
    }

    /**
     * Opens the socket, whose address goes on the player's card, and then starts the session.
     *
     * @param named the addresses that the player has been told of. With none beyond this machine, it listens on loopback
     */
    void start(RoomOptions options, PlayerKey key, List<InetSocketAddress> named, Start start) {
        boolean local = options.publicAddress().isEmpty()
                && named.stream().allMatch(address -> address.getAddress().isLoopbackAddress());
        InetSocketAddress listen = options.listenAddress()
                .orElse(local ? new InetSocketAddress(InetAddress.getLoopbackAddress(), 0) : new InetSocketAddress(0));
        List<InetAddress> ips = listen.getAddress().isAnyLocalAddress() ? interfaces() : List.of(listen.getAddress());
        AgentSetup setup = AgentSetup.of(options.agent());
        Suite.Signer signer = setup.suite().signer(key.secret());
        loop.execute(() -> {
            try {
                int port = socket.bind(listen).getPort();
                List<InetSocketAddress> addresses = Stream.concat(
                                options.publicAddress().stream(),
                                ips.stream()
                                        .filter(ip -> !ip.isLoopbackAddress()
                                                || options.publicAddress().isEmpty())
                                        .map(ip -> new InetSocketAddress(ip, port)))
                        .toList();
                session = start.session(
                        new RoomSession.Self(signer, options.name(), options.attributes(), addresses),
                        setup,
                        socket,
                        now());
                tell(started -> {});
            } catch (IOException e) {
                socket.close();
                callbacks.close();
                SharedLoops.release(loop);
                ready.completeExceptionally(new JoinException(
                        JoinException.Reason.REFUSED,
                        "The room cannot listen on UDP " + listen + ": " + e.getMessage()));
            }
        });
    }

    @Override
    RoomSession session() {
        return Objects.requireNonNull(session);
    }

    @Override
    boolean advanceSession(long now) {
        boolean alive = super.advanceSession(now);
        if (!ready.isDone() && session().awaited().isEmpty()) {
            ready.complete(null);
        }
        return alive;
    }

    /** IPv4 first, since a card and an invite hold only a few. A machine with no network has loopback alone. */
    private static List<InetAddress> interfaces() {
        List<InetAddress> ips = NetUtil.NETWORK_INTERFACES.stream()
                .flatMap(NetworkInterface::inetAddresses)
                .filter(ip -> Scope.of(Endpoints.of(new InetSocketAddress(ip, 1))) != Scope.UNFIT)
                .sorted(Comparator.comparing(ip -> !(ip instanceof Inet4Address)))
                .toList();
        return ips.isEmpty() ? List.of(InetAddress.getLoopbackAddress()) : ips;
    }
}
