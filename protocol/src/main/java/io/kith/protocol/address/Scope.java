package io.kith.protocol.address;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Endpoint;
import java.util.HexFormat;
import java.util.List;

/** How far an address means the same host, from the widest to the narrowest. */
public enum Scope {
    /** Anywhere. The ranges for documentation and benchmarks count, since they stand in for the internet in tests. */
    PUBLIC,
    /** Within one home, office or carrier. */
    PRIVATE,
    /** One machine or link, many hosts, or none. A player's word is never reason to send there. */
    UNFIT;

    private static final int LAST_PORT = 65_535;

    /** In both lists the first match decides. */
    private static final List<Block> IPV4 = List.of(
            new Block("00", 8, UNFIT), // 0.0.0.0, "this network"
            new Block("0a", 8, PRIVATE), // 10.0.0.0
            new Block("6440", 10, PRIVATE), // 100.64.0.0, behind a carrier's NAT
            new Block("7f", 8, UNFIT), // 127.0.0.0, loopback
            new Block("a9fe", 16, UNFIT), // 169.254.0.0, link-local
            new Block("ac10", 12, PRIVATE), // 172.16.0.0
            new Block("c00000", 24, UNFIT), // 192.0.0.0, protocol assignments
            new Block("c05863", 24, UNFIT), // 192.88.99.0, 6to4 relays
            new Block("c0a8", 16, PRIVATE), // 192.168.0.0
            new Block("e0", 3, UNFIT), // 224.0.0.0 and above: multicast, reserved and broadcast
            new Block("00", 0, PUBLIC));

    /**
     * Only native unicast passes. The forms that wrap an IPv4 address (mapped, compatible, translated, NAT64, 6to4 and
     * Teredo) are unfit whatever they hold, so there is one spelling of each IPv4 address to judge.
     */
    private static final List<Block> IPV6 = List.of(
            new Block("200100020000", 48, PUBLIC), // benchmarks
            new Block("200100", 23, UNFIT), // protocol assignments, Teredo among them
            new Block("2002", 16, UNFIT), // 6to4
            new Block("20", 3, PUBLIC),
            new Block("fc", 7, PRIVATE), // unique-local
            new Block("00", 0, UNFIT));

    public static Scope of(Endpoint endpoint) {
        ByteString ip = endpoint.getIp();
        if (endpoint.getPort() < 1 || endpoint.getPort() > LAST_PORT || (ip.size() != 4 && ip.size() != 16)) {
            return UNFIT;
        }
        return (ip.size() == 4 ? IPV4 : IPV6)
                .stream().filter(block -> block.holds(ip)).findFirst().orElseThrow().scope;
    }

    private record Block(ByteString prefix, int bits, Scope scope) {
        Block(String hex, int bits, Scope scope) {
            this(ByteString.copyFrom(HexFormat.of().parseHex(hex)), bits, scope);
        }

        boolean holds(ByteString ip) {
            for (int i = 0; i < prefix.size(); i++) {
                int mask = (0xff00 >> Math.min(Byte.SIZE, bits - i * Byte.SIZE)) & 0xff;
                if (((ip.byteAt(i) ^ prefix.byteAt(i)) & mask) != 0) {
                    return false;
                }
            }
            return true;
        }
    }
}
