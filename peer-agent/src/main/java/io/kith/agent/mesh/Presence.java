package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.link.AddressKind;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Datagram;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where this agent is on the network: its interfaces' addresses, and those at which its gateway sees it. */
public final class Presence {
    private static final int MOST_ADDRESSES = 8;

    /** Longer than the silence of a path that is alive. */
    private static final long IPV6_MEMORY_NANOS = seconds(25);

    private List<InetSocketAddress> interfaces = List.of();
    private List<InetSocketAddress> observed = List.of();
    private @Nullable Remote observer;
    private Set<InetSocketAddress> addresses = Set.of();
    private final long[] heardAtByKind = new long[AddressKind.values().length];
    private int moves;
    private int headerBytes = Datagram.IPV4_HEADER_BYTES;
    private long wideHeaderAt = Nanos.LONG_AGO;

    Presence() {}

    /** What other players might reach it at, the likeliest first. */
    public Set<InetSocketAddress> addresses() {
        return addresses;
    }

    /** Where the gateway sees it, the address in use coming first. Over TLS that one only stands for the connection. */
    public List<InetSocketAddress> observed() {
        return observed;
    }

    public List<InetSocketAddress> interfaces() {
        return interfaces;
    }

    /** Rises each time that the agent loses its address, and with it, in all likelihood, its TCP connections. */
    public int moves() {
        return moves;
    }

    /** The most that the headers of one datagram take on any path in use. */
    public int headerBytes() {
        return headerBytes;
    }

    /** When an authentic datagram last came from an address of this kind. */
    @SuppressWarnings("EnumOrdinal") // A map would box the time of every datagram.
    long heardAt(AddressKind kind) {
        return heardAtByKind[kind.ordinal()];
    }

    @SuppressWarnings("EnumOrdinal")
    void heard(InetSocketAddress from, long now) {
        heardAtByKind[AddressKind.of(from).ordinal()] = now;
        if (from.getAddress() instanceof Inet6Address) {
            headerBytes = Datagram.bytesOnWire(from, 0);
            wideHeaderAt = now;
        } else if (now - wideHeaderAt > IPV6_MEMORY_NANOS) {
            headerBytes = Datagram.IPV4_HEADER_BYTES;
        }
    }

    /** Returns whether they changed. */
    boolean setInterfaces(List<InetSocketAddress> latest) {
        boolean changed = !latest.equals(interfaces);
        interfaces = latest;
        merge();
        return changed;
    }

    /** Returns whether the agent has moved. A symmetric NAT shows each gateway another port, which is no move. */
    boolean setObserved(Remote gateway, List<InetSocketAddress> latest) {
        boolean moved = gateway.equals(observer) && !observed.isEmpty() && !latest.contains(observed.get(0));
        moves += moved ? 1 : 0;
        observer = gateway;
        observed = latest;
        merge();
        return moved;
    }

    private void merge() {
        Set<InetSocketAddress> merged = Stream.concat(observed.stream(), interfaces.stream())
                .filter(address -> !AddressKind.isTls(address))
                .distinct()
                .limit(MOST_ADDRESSES)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        if (!merged.equals(addresses)) {
            addresses = Collections.unmodifiableSet(merged);
        }
    }
}
