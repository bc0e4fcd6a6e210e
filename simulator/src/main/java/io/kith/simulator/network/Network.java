package io.kith.simulator.network;

import com.google.protobuf.ByteString;
import io.kith.protocol.Endpoints;
import io.kith.protocol.link.Buffers;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.wire.Datagram;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;

/** Carries datagrams and streams between hosts. Loss strikes each packet by itself, on each hop. */
public final class Network {
    private static final long LAN_NANOS = 500_000;

    private final Scheduler clock = new Scheduler();
    private final Buffers buffers = new Buffers();
    private final Delay delay;
    private final double loss;
    private final RandomGenerator random;
    private final Map<InetSocketAddress, Host> hosts = new HashMap<>();
    private final Map<InetAddress, Router> routers = new HashMap<>();
    private final Map<Set<Host>, Integer> mtus = new HashMap<>();
    private int addresses;

    /** Flights that have landed, by length. One that was just read is still in the cache, and a new one is not. */
    private final Int2ObjectOpenHashMap<ArrayDeque<Flight>> spares = new Int2ObjectOpenHashMap<>();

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

    /** For all the stations on it, which one thread drives. */
    public Buffers buffers() {
        return buffers;
    }

    public Scheduler clock() {
        return clock;
    }

    public void setTap(Tap tap) {
        this.tap = tap;
    }

    /** A new host, in the open and on IPv4 until it is {@linkplain Host#moveTo moved}. */
    public Host addHost(int site, long uplinkBytesPerSecond) {
        return new Host(this, site, uplinkBytesPerSecond);
    }

    public Router addRouter(Nat nat) {
        return new Router(this, nat);
    }

    /** From now on, packets between these two that are larger than this, IP headers included, vanish. */
    public void setPathMtu(Host one, Host other, int bytes) {
        mtus.put(Set.of(one, other), bytes);
    }

    InetSocketAddress publish(Host host, boolean ipv6) {
        InetSocketAddress address = nextAddress(ipv6);
        hosts.put(address, host);
        return address;
    }

    InetAddress publish(Router router) {
        InetAddress address = nextAddress(false).getAddress();
        routers.put(address, router);
        return address;
    }

    void withdraw(InetSocketAddress address) {
        hosts.remove(address);
    }

    void carry(Host from, InetSocketAddress address, byte[] bytes, int length, long leavesAt) {
        InetSocketAddress source = from.addressFor(address);
        Router home = from.router();
        if (source == null) {
            return;
        }
        Host to = hosts.get(address);
        if (home != null) {
            Host neighbour = to != null && to.isBehind(home) ? to : home.onLan(address);
            if (neighbour != null) {
                Flight flight = board(source, address, bytes, length);
                if (tap.passes(from, neighbour, flight.datagram)) {
                    clock.schedule(leavesAt + LAN_NANOS, flight.to(neighbour));
                }
                return;
            }
            source = home.out(from, source, address);
        }
        Router gate = to == null ? routers.get(address.getAddress()) : to.router();
        if (source == null || (to == null && gate == null) || loses()) {
            return;
        }
        Flight flight = board(source, address, bytes, length);
        if (gate != null) {
            // A router decides when the datagram gets there: two probes that cross on the way both pass.
            clock.at(leavesAt + delay.oneWayNanos(from.site(), gate.site()), () -> {
                Host inside = gate.in(flight.source, address);
                if (inside != null && passes(from, inside, address, flight.datagram)) {
                    flight.to(inside).run();
                }
            });
        } else if (to != null && passes(from, to, address, flight.datagram)) {
            clock.schedule(leavesAt + oneWayNanos(from, to), flight.to(to));
        }
    }

    static InetSocketAddress address(byte[] ip, int port) {
        return Endpoints.address(Endpoint.newBuilder()
                .setIp(ByteString.copyFrom(ip))
                .setPort(port)
                .build());
    }

    /** From the blocks that are set aside for benchmarks. No packet ever leaves the process. */
    private InetSocketAddress nextAddress(boolean ipv6) {
        int number = ++addresses;
        return ipv6
                ? address(
                        ByteBuffer.allocate(16)
                                .putInt(0x2001_0002)
                                .putInt(12, number)
                                .array(),
                        1024)
                : address(new byte[] {(byte) 198, 18, (byte) (number >> 8), (byte) number}, 1024 + (number >> 16));
    }

    private boolean passes(Host from, Host to, InetSocketAddress address, byte[] datagram) {
        boolean fits = mtus.isEmpty()
                || from.equals(to)
                || Datagram.bytesOnWire(address, datagram.length)
                        <= mtus.getOrDefault(Set.of(from, to), Integer.MAX_VALUE);
        return fits && tap.passes(from, to, datagram);
    }

    private Flight board(InetSocketAddress source, InetSocketAddress address, byte[] bytes, int length) {
        ArrayDeque<Flight> spare = spares.computeIfAbsent(length, unused -> new ArrayDeque<>());
        Flight flight = spare.isEmpty() ? new Flight(new byte[length], spare, source, address) : spare.pop();
        flight.source = source;
        flight.address = address;
        System.arraycopy(bytes, 0, flight.datagram, 0, length);
        return flight;
    }

    long oneWayNanos(Host from, Host to) {
        return delay.oneWayNanos(from.site(), to.site());
    }

    boolean loses() {
        return loss > 0 && random.nextDouble() < loss;
    }
}
