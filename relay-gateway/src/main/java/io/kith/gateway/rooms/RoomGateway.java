package io.kith.gateway.rooms;

import io.kith.gateway.fanout.Counters;
import io.kith.gateway.fanout.Gateway;
import io.kith.gateway.udp.GatewayLoop;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;

/** A gateway for rooms on a real socket. */
public final class RoomGateway implements AutoCloseable {
    private final GatewayLoop loop;

    /** Binds the socket, or throws {@link io.kith.service.settings.SettingException}. */
    public RoomGateway(InetSocketAddress address, String admissionKey, Quota quota) {
        loop = new GatewayLoop(address, quota.seats());
        RoomLobby lobby = loop.ask(gateway -> RoomLobby.open(gateway, admissionKey, quota, new SecureRandom()));
        loop.every(Duration.ofSeconds(1), (gateway, now) -> {
            lobby.expire(now);
            // There is no ledger to take them.
            gateway.takeUsage();
        });
    }

    public InetSocketAddress address() {
        return loop.address();
    }

    public Counters counters() {
        return loop.ask(Gateway::counters);
    }

    @Override
    public void close() {
        loop.close();
    }
}
