package io.kith.protocol.link;

import com.google.protobuf.ByteString;
import io.kith.protocol.Endpoints;
import io.kith.protocol.rpc.Endpoint;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/** The kinds of address at which the other end may answer, the best first. Both ends rank alike, and so agree. */
public enum AddressKind {
    /** Traffic to it stays off the uplink. */
    PRIVATE,

    /** Its header is 20 bytes shorter than IPv6's. */
    IPV4,

    IPV6,

    /**
     * Stands for one TLS connection, so that falling back to TLS is a change of address like any other. It is from the
     * discard block 100::/64 (RFC 6666), where no host can be, and means something only to whoever numbered it.
     */
    TLS;

    private static final long DISCARD_PREFIX = 0x0100L << 48;

    public static AddressKind of(InetSocketAddress address) {
        InetAddress ip = address.getAddress();
        if (ip.isSiteLocalAddress() || ip.isLoopbackAddress()) {
            return PRIVATE;
        }
        if (ip instanceof Inet4Address) {
            return IPV4;
        }
        long prefix = ByteBuffer.wrap(ip.getAddress()).getLong();
        boolean uniqueLocal = prefix >>> 57 == 0xfc >>> 1;
        if (uniqueLocal) {
            return PRIVATE;
        }
        return prefix == DISCARD_PREFIX ? TLS : IPV6;
    }

    /** The address that stands for the TLS connection with this number. */
    public static InetSocketAddress tls(long number) {
        ByteBuffer ip = ByteBuffer.allocate(16).putLong(DISCARD_PREFIX).putLong(number);
        return Endpoints.address(
                Endpoint.newBuilder().setIp(ByteString.copyFrom(ip.flip())).build());
    }

    public static boolean isTls(InetSocketAddress address) {
        return address.getPort() == 0 && of(address) == TLS;
    }

    static boolean isBetter(InetSocketAddress one, InetSocketAddress other) {
        return of(one).compareTo(of(other)) < 0;
    }
}
