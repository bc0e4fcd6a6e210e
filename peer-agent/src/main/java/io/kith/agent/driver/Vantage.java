package io.kith.agent.driver;

import io.kith.agent.Peer;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Remote;
import io.kith.protocol.rpc.Welcome;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What a world's peer has seen of its own network, for diagnosis. It is no part of the API.
 *
 * @param gatewayRoundTrip zero while no gateway answers
 * @param observed where the gateway sees the agent's socket, the address in use first
 * @param interfaces the same socket on each of this machine's interfaces
 */
public record Vantage(
        Welcome welcome,
        Duration gatewayRoundTrip,
        List<InetSocketAddress> observed,
        List<InetSocketAddress> interfaces) {

    /** Times the gateway once more. The first round trip includes the loading of classes, and the least is believed. */
    public static void retime(Peer peer) {
        WorldLoop loop = ((WorldPeer) peer).loop();
        loop.tell(session -> session.agent().mesh().checkGateway(loop.now()));
    }

    /** Empty once the peer is closed. */
    public static Optional<Vantage> of(Peer peer) {
        WorldLoop loop = ((WorldPeer) peer).loop();
        return loop.ask(session -> {
            Mesh mesh = session.agent().mesh();
            Remote gateway = mesh.fallback().usable();
            return new Vantage(
                    loop.joined.join(),
                    Duration.ofNanos(gateway == null ? 0 : gateway.roundTripNanos()),
                    mesh.presence().observed(),
                    mesh.presence().interfaces());
        });
    }
}
