package io.kith.simulator.network;

import static io.kith.protocol.time.Nanos.seconds;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stands between some hosts and the Internet. It translates IPv4 to its one public address, only filters IPv6, and
 * does not turn back what its own hosts send to that address.
 */
public final class Router {
    private final Network network;
    private final Map<InetSocketAddress, Host> lan = new HashMap<>();
    private final Map<Host, InetSocketAddress> usualPorts = new HashMap<>();
    private final Map<Ends, Flow> outbound = new HashMap<>();
    private final Map<Ends, Flow> inbound = new HashMap<>();
    private InetAddress address;
    private Nat nat;
    private long timeoutNanos = seconds(30);
    private int nextPort = 20_000;
    private int nextHost = 2;
    private int site;

    private record Ends(InetSocketAddress near, InetSocketAddress far) {}

    private static final class Flow {
        /** Null for a stray. */
        final @Nullable Host host;

        final InetSocketAddress outside;
        long usedAt;

        Flow(@Nullable Host host, InetSocketAddress outside, long usedAt) {
            this.host = host;
            this.outside = outside;
            this.usedAt = usedAt;
        }
    }

    Router(Network network, Nat nat) {
        this.network = network;
        this.nat = nat;
        this.address = network.publish(this);
    }

    public InetAddress address() {
        return address;
    }

    public void setNat(Nat nat) {
        this.nat = nat;
    }

    /** How long it remembers a flow in which nothing has gone out: 30 s at first. */
    public void setTimeoutNanos(long nanos) {
        timeoutNanos = nanos;
    }

    /** Forgets every flow, TCP's too. What goes out next gets a new port. */
    public void rebind() {
        usualPorts.clear();
        outbound.clear();
        inbound.clear();
        lan.values().forEach(Host::breakPipes);
    }

    /** Rebinds, at a new public address. */
    public void renumber() {
        address = network.publish(this);
        rebind();
    }

    /** Returns the host's private address. Every router hands out the same ones. */
    InetSocketAddress admit(Host host) {
        int number = nextHost++;
        InetSocketAddress inside =
                Network.address(new byte[] {(byte) 192, (byte) 168, (byte) (number >> 8), (byte) number}, 1024);
        lan.put(inside, host);
        site = host.site();
        return inside;
    }

    /** That of its hosts, which should all be at one. */
    int site() {
        return site;
    }

    void release(Host host) {
        lan.values().remove(host);
    }

    @Nullable
    Host onLan(InetSocketAddress inside) {
        return lan.get(inside);
    }

    /** The source that the Internet sees; null if the datagram does not get out. */
    @Nullable
    InetSocketAddress out(Host host, InetSocketAddress source, InetSocketAddress to) {
        if (nat == Nat.BLOCKS_UDP || to.getAddress().equals(address)) {
            return null;
        }
        Flow flow = live(outbound, new Ends(source, to));
        if (flow == null) {
            flow = new Flow(host, source.getAddress() instanceof Inet6Address ? source : portFor(host, to), 0);
            outbound.put(new Ends(source, to), flow);
            inbound.put(new Ends(flow.outside, to), flow);
        }
        flow.usedAt = network.clock().now();
        return flow.outside;
    }

    /** The host that a datagram from the Internet is let through to, if any. */
    @Nullable
    Host in(InetSocketAddress source, InetSocketAddress to) {
        Flow flow = live(inbound, new Ends(to, source));
        Host host = flow == null ? null : flow.host;
        if (host == null && nat == Nat.TRACKS_STRAYS && to.getAddress().equals(address)) {
            inbound.put(new Ends(to, source), new Flow(null, to, network.clock().now()));
        }
        return host != null && nat != Nat.BLOCKS_UDP && host.isBehind(this) ? host : null;
    }

    private InetSocketAddress portFor(Host host, InetSocketAddress to) {
        InetSocketAddress usual = usualPorts.computeIfAbsent(host, unused -> freshPort());
        return nat == Nat.SYMMETRIC || live(inbound, new Ends(usual, to)) != null ? freshPort() : usual;
    }

    private InetSocketAddress freshPort() {
        nextPort = nextPort == 0xffff ? 1024 : nextPort + 1;
        return new InetSocketAddress(address, nextPort);
    }

    private @Nullable Flow live(Map<Ends, Flow> flows, Ends ends) {
        Flow flow = flows.get(ends);
        return flow != null && network.clock().now() - flow.usedAt < timeoutNanos ? flow : null;
    }
}
