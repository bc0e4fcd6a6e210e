package io.kith.simulator.network;

import com.google.protobuf.ByteString;
import io.kith.protocol.Endpoints;
import io.kith.protocol.rpc.Endpoint;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.random.RandomGenerator;

/** Carries datagrams and streams between hosts. Loss strikes each packet by itself, on each hop. */
public final class Network {
    private final Scheduler clock = new Scheduler();
    private final Delay delay;
    private final double loss;
    private final RandomGenerator random;
    private final Map<InetSocketAddress, Host> hosts = new HashMap<>();

    /** Delivered arrays by length. One that was just read is still in the cache, and a new one is not. */
    private final Int2ObjectOpenHashMap<ArrayDeque<byte[]>> spares = new Int2ObjectOpenHashMap<>();

    private Tap tap = (from, to, datagram) -> true;

    /** The time that a packet takes from one site to another. */
    public interface Delay {
        long oneWayNanos(int fromSite, int toSite);
    }

    /** Sees each datagram that leaves a host, and may change it. */
    public interface Tap {
        boolean passes(Host from, Host to, byte[] datagram);
    }

    public Network(Delay delay, double loss, RandomGenerator random) {
        this.delay = delay;
        this.loss = loss;
        this.random = random;
    }

    public Scheduler clock() {
        return clock;
    }

    public void setTap(Tap tap) {
        this.tap = tap;
    }

    /** A new host, at an address from the block that is set aside for benchmarks. No packet ever leaves the process. */
    public Host addHost(int site, long uplinkBytesPerSecond) {
        int number = hosts.size() + 1;
        byte[] ip = {(byte) 198, 18, (byte) (number >> 8), (byte) number};
        Endpoint endpoint = Endpoint.newBuilder()
                .setIp(ByteString.copyFrom(ip))
                .setPort(1024 + (number >> 16))
                .build();
        Host host = new Host(this, Endpoints.address(endpoint), site, uplinkBytesPerSecond);
        hosts.put(host.address(), host);
        return host;
    }

    void carry(Host from, InetSocketAddress address, byte[] bytes, int length, long leavesAt) {
        ArrayDeque<byte[]> spare = spares.computeIfAbsent(length, unused -> new ArrayDeque<>());
        byte[] datagram = spare.isEmpty() ? new byte[length] : spare.pop();
        System.arraycopy(bytes, 0, datagram, 0, length);
        Host to = hosts.get(address);
        if (to != null && !loses() && tap.passes(from, to, datagram)) {
            clock.at(leavesAt + oneWayNanos(from, to), () -> {
                to.deliver(from.address(), datagram);
                spare.push(datagram);
            });
        }
    }

    long oneWayNanos(Host from, Host to) {
        return delay.oneWayNanos(from.site(), to.site());
    }

    boolean loses() {
        return loss > 0 && random.nextDouble() < loss;
    }
}
