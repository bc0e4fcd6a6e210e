package io.kith.gateway.udp;

import io.kith.service.settings.SettingException;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.stream.Stream;

/** An address as settings give it. An IPv6 address keeps its brackets. */
public record HostPort(String host, int port) {
    /** Reads {@code host:port}, or {@code host} alone if {@code defaultPort} is above 0. */
    public static HostPort parse(String text, int defaultPort) {
        String given = text.strip();
        // The environment often supplies a bare IPv6 address, such as a node's.
        boolean bareIpv6 = !given.startsWith("[") && given.indexOf(':') != given.lastIndexOf(':');
        try {
            URI uri = new URI("//" + (bareIpv6 ? "[" + given + "]" : given)).parseServerAuthority();
            int port = uri.getPort() < 0 ? defaultPort : uri.getPort();
            if (uri.getHost() == null || !uri.getPath().isEmpty() || port < 1 || port > 0xffff) {
                throw new URISyntaxException(given, "It needs a host, and a port from 1 to 65535");
            }
            return new HostPort(uri.getHost(), port);
        } catch (URISyntaxException e) {
            throw new SettingException("'" + text + "' is not host:port");
        }
    }

    public boolean isName() {
        return NetUtil.createByteArrayFromIpAddressString(host) == null;
    }

    /** Every address of the host. Blocks. */
    public List<InetSocketAddress> resolve() throws UnknownHostException {
        return Stream.of(InetAddress.getAllByName(host))
                .map(ip -> new InetSocketAddress(ip, port))
                .toList();
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
