package io.kith.agent.mesh;

import com.google.protobuf.ByteString;
import io.kith.agent.Transport;
import io.kith.protocol.link.AddressKind;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** The agent's gateway, if it has one. During a move the old gateway stays in use until the new one answers. */
public final class Fallback {
    private @Nullable GatewayLine latest;
    private @Nullable GatewayLine previous;
    private @Nullable GoBetweens goBetweens;

    /** In a room, members pass tunnelled datagrams on for each other. */
    public interface GoBetweens {
        /** A member who reaches both this agent and that one, if any does. */
        @Nullable
        Contact to(Contact receiver);
    }

    Fallback() {}

    public void setGoBetweens(GoBetweens goBetweens) {
        this.goBetweens = goBetweens;
    }

    boolean hasGoBetweens() {
        return goBetweens != null;
    }

    /** Who takes a datagram to a player that it cannot reach directly; null if nobody can. */
    public @Nullable Remote tunnelTo(Contact receiver) {
        Contact member = goBetweens == null ? null : goBetweens.to(receiver);
        return member != null && member.isReachable() ? member : usable();
    }

    /** The gateway to send through now; null if none has answered. */
    public @Nullable Remote usable() {
        if (latest != null && latest.isReachable()) {
            return latest;
        }
        return previous != null && previous.isReachable() ? previous : null;
    }

    /** The salt of the latest introduction; empty before the first. */
    public ByteString salt() {
        return latest == null ? ByteString.EMPTY : latest.connection.salt();
    }

    public Transport transport() {
        Remote gateway = usable();
        InetSocketAddress address =
                gateway == null ? null : gateway.connection.path().address();
        if (address == null) {
            return Transport.NONE;
        }
        return AddressKind.isTls(address) ? Transport.TLS : Transport.UDP;
    }

    @Nullable
    GatewayLine latest() {
        return latest;
    }

    /** Returns the gateway that is no longer needed, if any. */
    @Nullable
    GatewayLine moveTo(GatewayLine gateway) {
        GatewayLine dropped = latest;
        if (latest != null && latest.isReachable()) {
            dropped = previous;
            previous = latest;
        }
        latest = gateway;
        return dropped;
    }
}
