package io.kith.gateway;

import io.kith.gateway.udp.HostPort;
import io.kith.service.calls.Remote;
import io.kith.service.settings.SettingException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param tracker its target may list several {@code host:port}, with commas between them */
@ConfigurationProperties("kith")
record GatewaySettings(Own gateway, Remote tracker, Remote ledger) {
    /**
     * The settings under {@code kith.gateway}.
     *
     * @param port UDP; 0 picks a free one
     * @param publicAddresses each {@code host} or {@code host:port}; with none, the address that it listens on
     * @param capacity the most players that it seats
     * @param drainTimeout how long it waits at shutdown for its players to be moved
     * @param ledgerInterval between reports of usage, and between requests for priorities
     */
    record Own(
            InetAddress address,
            int port,
            @DefaultValue List<String> publicAddresses,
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
