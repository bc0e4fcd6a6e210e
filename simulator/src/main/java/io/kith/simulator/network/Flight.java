package io.kith.simulator.network;

import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A datagram on its way. Once it has landed, it waits among the spares to carry another of its length. */
final class Flight extends Scheduler.Event {
    final byte[] datagram;
    InetSocketAddress source;
    InetSocketAddress address;

    private final ArrayDeque<Flight> spares;
    private @Nullable Host receiver;

    Flight(byte[] datagram, ArrayDeque<Flight> spares, InetSocketAddress source, InetSocketAddress address) {
        this.datagram = datagram;
        this.spares = spares;
        this.source = source;
        this.address = address;
    }

    Flight to(Host host) {
        receiver = host;
        return this;
    }

    @Override
    void run() {
        if (receiver != null && receiver.addressFor(address) != null) {
            receiver.deliver(source, datagram);
        }
        receiver = null;
        spares.push(this);
    }
}
