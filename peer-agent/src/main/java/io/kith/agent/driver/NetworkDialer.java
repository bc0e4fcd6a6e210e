package io.kith.agent.driver;

import io.kith.agent.mesh.Dialer;
import io.kith.protocol.rpc.ServiceAddress;
import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** An agent's TLS connections to gateways, and the look-ups that they and its UDP need. */
final class NetworkDialer implements Dialer {
    private final EventLoop loop;
    private final Executor inbox;
    private final TlsLine.Owner owner;
    private final Map<InetSocketAddress, TlsLine> lines = new HashMap<>();

    /** {@code inbox} runs a task on the loop. */
    NetworkDialer(EventLoop loop, Executor inbox, TlsLine.Owner owner) {
        this.loop = loop;
        this.inbox = inbox;
        this.owner = owner;
    }

    @Override
    public void resolve(String hostAndPort, Consumer<List<InetSocketAddress>> found) {
        Lookups.resolve(hostAndPort, addresses -> inbox.execute(() -> found.accept(addresses)));
    }

    @Override
    public void dial(InetSocketAddress standIn, ServiceAddress target) {
        TlsLine line = new TlsLine(standIn, loop, owner);
        lines.put(standIn, line);
        Lookups.resolve(target.getTarget(), addresses -> line.connect(target, addresses));
    }

    @Override
    public void hangUp(InetSocketAddress standIn) {
        TlsLine line = lines.remove(standIn);
        if (line != null) {
            line.close();
        }
    }

    void send(InetSocketAddress standIn, byte[] datagram, int length) {
        TlsLine line = lines.get(standIn);
        if (line != null) {
            line.send(datagram, length);
        }
    }

    void close() {
        List.copyOf(lines.keySet()).forEach(this::hangUp);
    }
}
