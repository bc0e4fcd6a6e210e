package io.kith.agent.mesh;

import io.kith.protocol.rpc.ServiceAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Consumer;

/** What it takes, besides a UDP socket, to reach a gateway. No call blocks. */
public interface Dialer {
    /** For an agent that has only its socket. */
    Dialer NONE = new Dialer() {
        @Override
        public void resolve(String hostAndPort, Consumer<List<InetSocketAddress>> found) {}

        @Override
        public void dial(InetSocketAddress standIn, ServiceAddress target) {}

        @Override
        public void hangUp(InetSocketAddress standIn) {}
    };

    /** Calls back on the agent's thread, unless the name has no address. */
    void resolve(String hostAndPort, Consumer<List<InetSocketAddress>> found);

    /** Opens a TLS connection. Datagrams to {@code standIn} then go over it, and its own come from that address. */
    void dial(InetSocketAddress standIn, ServiceAddress target);

    void hangUp(InetSocketAddress standIn);
}
