package io.kith.cli.platform;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.google.common.net.InternetDomainName;
import io.kith.simulator.workload.InputException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/**
 * From where a platform is to be reached.
 *
 * @param host the name or address that players and backends are given
 * @param certificate the operator's own; with TLS and none, one is generated
 */
public record Reach(
        InetAddress listenAddress,
        String host,
        boolean tls,
        @Nullable Certificate certificate) {
    public static final Reach LOOPBACK = new Reach(InetAddresses.forString("127.0.0.1"), "127.0.0.1", false, null);

    /** With no address to listen on it takes all of them, since behind a NAT the public one is not the machine's own. */
    public static Reach publicAt(String given, @Nullable String listen, @Nullable Certificate certificate) {
        String host = given.replaceFirst("^\\[(.*)]$", "$1");
        if (!InetAddresses.isInetAddress(host)
                && !(InternetDomainName.isValid(host) && host.matches("[a-zA-Z0-9.-]+"))) {
            throw new InputException(
                    "--public-address takes a host name or an IP address, with no port, not '" + given + "'");
        }
        if (listen != null && !InetAddresses.isInetAddress(listen)) {
            throw new InputException("--listen takes one of this machine's IP addresses, not '" + listen + "'");
        }
        InetAddress address = resolve(host);
        if (address.isAnyLocalAddress() || address.isMulticastAddress()) {
            throw new InputException("--public-address is where players send, and they cannot send to " + host);
        }
        InetAddress usual = address.isLoopbackAddress() ? address : InetAddresses.forString("0.0.0.0");
        return new Reach(listen == null ? usual : InetAddresses.forString(listen), host, true, certificate);
    }

    String outside(int port) {
        return HostAndPort.fromParts(host, port).toString();
    }

    /** Services call each other without leaving the machine. */
    String inside(int port) {
        InetAddress address = listenAddress.isAnyLocalAddress() ? LOOPBACK.listenAddress : listenAddress;
        return HostAndPort.fromParts(InetAddresses.toAddrString(address), port).toString();
    }

    private static InetAddress resolve(String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new InputException("--public-address " + host + " has no IP address");
        }
    }
}
