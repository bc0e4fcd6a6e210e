package io.kith.simulator.network;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.protocol.wire.Datagram;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One machine: its addresses, and an uplink that sends one packet after another and drops what its queue cannot hold. */
public final class Host {
    /** For servers, whose uplinks are never the limit. */
    public static final long UNLIMITED = Long.MAX_VALUE;

    private final Network network;
    private final int site;
    private double nanosPerByte;

    /** At first that of a modem that is neither starved nor bloated. */
    private long queueNanos = millis(200);

    private InetSocketAddress ipv4;
    private @Nullable InetSocketAddress ipv6;
    private Families families = Families.IPV4;
    private @Nullable Router router;
    private int breaks;
    private BiConsumer<InetSocketAddress, byte[]> receiver = (from, datagram) -> {};
    private Consumer<InetSocketAddress> watcher = to -> {};
    private long busyUntil;
    private long overflows;
    private boolean down;

    Host(Network network, int site, long uplinkBytesPerSecond) {
        this.network = network;
        this.ipv4 = network.publish(this, false);
        this.site = site;
        this.nanosPerByte = 1e9 / uplinkBytesPerSecond;
    }

    /** Its interface's first address, which behind a router is a private one. */
    public InetSocketAddress address() {
        return families == Families.IPV6 ? Objects.requireNonNull(ipv6) : ipv4;
    }

    /** Its interface's address in each family that it speaks. */
    public List<InetSocketAddress> addresses() {
        return families == Families.BOTH ? List.of(ipv4, Objects.requireNonNull(ipv6)) : List.of(address());
    }

    /** Joins another network, with new addresses. Its TCP connections go silent. With no router it is in the open. */
    public Host moveTo(@Nullable Router newRouter, Families newFamilies) {
        network.withdraw(ipv4);
        if (ipv6 != null) {
            network.withdraw(ipv6);
        }
        if (router != null) {
            router.release(this);
        }
        router = newRouter;
        ipv4 = newRouter == null ? network.publish(this, false) : newRouter.admit(this);
        ipv6 = null;
        breakPipes();
        return speak(newFamilies);
    }

    /** Gains or loses a family, and keeps its addresses. */
    public Host speak(Families newFamilies) {
        families = newFamilies;
        if (ipv6 == null && families != Families.IPV4) {
            ipv6 = network.publish(this, true);
        }
        return this;
    }

    public Host setUplinkBytesPerSecond(long bytesPerSecond) {
        nanosPerByte = 1e9 / bytesPerSecond;
        return this;
    }

    /** The longest wait that its uplink's queue holds. */
    public Host setQueueNanos(long nanos) {
        queueNanos = nanos;
        return this;
    }

    /** How long a packet would now wait in its uplink's queue. */
    public long backlogNanos() {
        return Math.max(0, busyUntil - network.clock().now());
    }

    /** The receiver must not keep the array. */
    public void onDatagram(BiConsumer<InetSocketAddress, byte[]> receiver) {
        this.receiver = receiver;
    }

    /** Shows where each of its datagrams is sent, whether or not anyone is there. */
    public void onSend(Consumer<InetSocketAddress> watcher) {
        this.watcher = watcher;
    }

    public void send(InetSocketAddress to, byte[] datagram, int length) {
        watcher.accept(to);
        if (isQueueFull()) {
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

    @Nullable
    Router router() {
        return router;
    }

    boolean isBehind(Router one) {
        return one.equals(router);
    }

    /** Its address in the family of that one; null if it does not speak it. */
    @Nullable
    InetSocketAddress addressFor(InetSocketAddress other) {
        if (other.getAddress() instanceof Inet4Address) {
            return families == Families.IPV6 ? null : ipv4;
        }
        return families == Families.IPV4 ? null : ipv6;
    }

    void breakPipes() {
        breaks++;
    }

    /** How often it has moved, or its router has rebound. Either cuts its TCP connections. */
    int breaks() {
        return breaks;
    }

    boolean isQueueFull() {
        return backlogNanos() > queueNanos;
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
