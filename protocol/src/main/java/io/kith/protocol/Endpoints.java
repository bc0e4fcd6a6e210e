package io.kith.protocol;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Endpoint;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;

/** Converts UDP addresses to and from their form in messages. */
public final class Endpoints {
    private Endpoints() {}

    public static Endpoint of(InetSocketAddress address) {
        return Endpoint.newBuilder()
                .setIp(ByteString.copyFrom(address.getAddress().getAddress()))
                .setPort(address.getPort())
                .build();
    }

    /** Throws {@link IllegalArgumentException} if the endpoint is not an IP address and a port. */
    public static InetSocketAddress address(Endpoint endpoint) {
        try {
            return new InetSocketAddress(
                    InetAddress.getByAddress(endpoint.getIp().toByteArray()), endpoint.getPort());
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("An IP address has 4 or 16 bytes", e);
        }
    }

    /** Leaves out any that is not an IP address and a port, since such lists come from the network. */
    public static List<InetSocketAddress> addresses(List<Endpoint> endpoints) {
        return endpoints.stream()
                .filter(Endpoints::isWellFormed)
                .map(Endpoints::address)
                .toList();
    }

    private static boolean isWellFormed(Endpoint endpoint) {
        int bytes = endpoint.getIp().size();
        return (bytes == 4 || bytes == 16) && endpoint.getPort() >>> Short.SIZE == 0;
    }
}
