package io.kith.simulator.network;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.protocol.wire.Datagram;
import java.net.InetSocketAddress;
import java.util.function.BiConsumer;

/** One machine: an address, and an uplink that sends one packet after another and drops what its queue cannot hold. */
public final class Host {
    /** For servers, whose uplinks are never the limit. */
    public static final long UNLIMITED = Long.MAX_VALUE;

    /** The queue of a modem that is neither starved nor bloated. */
    private static final long QUEUE_NANOS = millis(200);

    private final Network network;
    private final InetSocketAddress address;
    private final int site;
    private final double nanosPerByte;
    private BiConsumer<InetSocketAddress, byte[]> receiver = (from, datagram) -> {};
    private long busyUntil;
    private long overflows;
    private boolean down;

    Host(Network network, InetSocketAddress address, int site, long uplinkBytesPerSecond) {
        this.network = network;
        this.address = address;
        this.site = site;
        this.nanosPerByte = 1e9 / uplinkBytesPerSecond;
    }

    public InetSocketAddress address() {
        return address;
    }

    /** The receiver must not keep the array. */
    public void onDatagram(BiConsumer<InetSocketAddress, byte[]> receiver) {
        this.receiver = receiver;
    }

    public void send(InetSocketAddress to, byte[] datagram, int length) {
        if (busyUntil - network.clock().now() > QUEUE_NANOS) {
            overflows++;
        } else if (!down) {
            network.carry(this, to, datagram, length, transmit(Datagram.bytesOnWire(to, length)));
        }
    }

    /** From now on it sends and hears nothing, and tells nobody. */
    public void powerOff() {
        down = true;
        receiver = (from, datagram) -> {};
    }

    public boolean isDown() {
        return down;
    }

    /** Datagrams that found the queue full. */
    public long overflows() {
        return overflows;
    }

    int site() {
        return site;
    }

    /** Queues this many bytes, and returns when the last of them will have left. */
    long transmit(long bytes) {
        busyUntil = Math.max(busyUntil, network.clock().now()) + (long) (bytes * nanosPerByte);
        return busyUntil;
    }

    void deliver(InetSocketAddress from, byte[] datagram) {
        receiver.accept(from, datagram);
    }
}
