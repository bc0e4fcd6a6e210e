package io.kith.gateway;

import com.google.protobuf.ByteString;
import io.kith.gateway.udp.HostPort;
import io.kith.protocol.Endpoints;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.service.calls.Remote;
import io.kith.service.settings.SettingException;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param tracker its target may list several {@code host:port}, with commas between them */
@ConfigurationProperties("kith")
record GatewaySettings(Own gateway, Remote tracker, Remote ledger) {
    /**
     * The settings under {@code kith.gateway}.
     *
     * @param port UDP; 0 picks a free one
     * @param tlsPort TCP, for players whose UDP is blocked; 0 picks a free one
     * @param publicAddresses each {@code host} or {@code host:port}; with none, the address that it listens on
     * @param publicName one that players resolve themselves; by default the first name in {@code publicAddresses}
     * @param publicTlsAddress {@code host} or {@code host:port}; by default the name, or else the first public address
     * @param capacity the most players that it seats
     * @param drainTimeout how long it waits at shutdown for its players to be moved
     * @param ledgerInterval between reports of usage, and between requests for priorities
     */
    record Own(
            InetAddress address,
            int port,
            int tlsPort,
            @DefaultValue List<String> publicAddresses,
            @DefaultValue("") String publicName,
            @DefaultValue("") String publicTlsAddress,
            @DefaultValue("10000") int capacity,
            @DefaultValue("20s") Duration drainTimeout,
            @DefaultValue("5s") Duration ledgerInterval) {
        Own {
            if (address.isAnyLocalAddress() && publicAddresses.isEmpty()) {
                throw new SettingException(
                        "Set kith.gateway.public-addresses: players cannot send to " + address.getHostAddress());
            }
            if (capacity < 1) {
                throw new SettingException("kith.gateway.capacity must be 1 or more");
            }
        }

        InetSocketAddress listenAddress() {
            return new InetSocketAddress(address, port);
        }

        InetSocketAddress tlsListenAddress() {
            return new InetSocketAddress(address, tlsPort);
        }

        /** All that players are told of how to reach the gateway. */
        Registration reach(InetSocketAddress bound, int boundTlsPort, ByteString pin) {
            List<InetSocketAddress> addresses = advertised(bound);
            InetSocketAddress first = addresses.get(0);
            Optional<HostPort> name = publicName.isEmpty()
                    ? publicAddresses.stream()
                            .map(text -> HostPort.parse(text, bound.getPort()))
                            .filter(HostPort::isName)
                            .findFirst()
                    : Optional.of(HostPort.parse(publicName, first.getPort()));
            // Whatever forwards another public port to UDP's is taken to do the same for TCP's, if the two are one.
            int publicTlsPort = boundTlsPort == bound.getPort() ? first.getPort() : boundTlsPort;
            String tls = publicTlsAddress.isEmpty()
                    ? name.map(HostPort::host).orElseGet(() -> NetUtil.toAddressString(first.getAddress()))
                    : publicTlsAddress;
            return Registration.newBuilder()
                    .addAllAddresses(addresses.stream().map(Endpoints::of).toList())
                    .setHost(name.map(HostPort::toString).orElse(""))
                    .setTls(ServiceAddress.newBuilder()
                            .setTarget(HostPort.parse(tls, publicTlsPort).toString())
                            .setTls(true)
                            .addPins(pin))
                    .build();
        }

        /** Where players are told to send. Names are resolved once, at start. */
        List<InetSocketAddress> advertised(InetSocketAddress bound) {
            if (publicAddresses.isEmpty()) {
                return List.of(bound);
            }
            List<InetSocketAddress> advertised = new ArrayList<>();
            for (String text : publicAddresses) {
                try {
                    advertised.addAll(HostPort.parse(text, bound.getPort()).resolve());
                } catch (UnknownHostException e) {
                    throw new SettingException("kith.gateway.public-addresses has an unknown host: " + text);
                }
            }
            return advertised;
        }
    }
}
