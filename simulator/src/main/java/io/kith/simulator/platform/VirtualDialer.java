package io.kith.simulator.platform;

import io.kith.agent.mesh.Dialer;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.tls.StreamEnd;
import io.kith.simulator.measures.WireCost;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Pipe;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** One agent's TLS connections to the gateway, and its resolver. */
final class VirtualDialer implements Dialer {
    private final VirtualPlatform platform;
    private final Host host;
    private final BiConsumer<InetSocketAddress, byte[]> agent;
    private final Map<InetSocketAddress, Line> lines = new HashMap<>();

    VirtualDialer(VirtualPlatform platform, Host host, BiConsumer<InetSocketAddress, byte[]> agent) {
        this.platform = platform;
        this.host = host;
        this.agent = agent;
    }

    @Override
    public void resolve(String hostAndPort, Consumer<List<InetSocketAddress>> found) {
        platform.network()
                .clock()
                .after(0, () -> found.accept(platform.gatewayHost().addresses()));
    }

    @Override
    public void dial(InetSocketAddress standIn, ServiceAddress target) {
        lines.put(standIn, new Line(standIn));
    }

    @Override
    public void hangUp(InetSocketAddress standIn) {
        Line line = lines.remove(standIn);
        if (line != null) {
            platform.gateway().hangUp(line.farStandIn);
        }
    }

    void send(InetSocketAddress standIn, byte[] datagram, int length) {
        Line line = lines.get(standIn);
        if (line != null) {
            line.near.send(datagram, length, now());
        }
    }

    private long now() {
        return platform.network().clock().now();
    }

    private final class Line {
        final Pipe up = new Pipe(platform.network(), host, platform.gatewayHost());
        final Pipe down = new Pipe(platform.network(), platform.gatewayHost(), host);
        final StreamEnd near = new StreamEnd(this::toGateway);
        final StreamEnd far = new StreamEnd(this::toAgent);
        final InetSocketAddress standIn;
        final InetSocketAddress farStandIn = platform.gateway().accept(far);

        Line(InetSocketAddress standIn) {
            this.standIn = standIn;
            up.connect();
        }

        private void toGateway(byte[] record) {
            carry(up, record, far, datagram -> platform.gateway().receive(farStandIn, datagram));
        }

        private void toAgent(byte[] record) {
            carry(down, record, near, datagram -> agent.accept(standIn, datagram));
        }

        private void carry(Pipe pipe, byte[] record, StreamEnd to, Consumer<byte[]> datagrams) {
            WireCost cost = WireCost.streamMessage(record.length);
            pipe.send(cost.fromSender(), cost.toSender(), () -> to.receive(record, now(), datagrams));
        }
    }
}
