package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.mesh.Channels;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Remote;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.Route;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One stream's way through the gateway, which keeps the list of receivers and so is told only when that changes. */
final class GatewayRoute {
    /** Covers the copies' wait at the gateway, and puts its one upload ahead of copies that serve one receiver each. */
    private static final long LEAD_NANOS = millis(25);

    private final Mesh mesh;
    private @Nullable Remote toldAt;
    private Route told = Route.getDefaultInstance();

    GatewayRoute(Mesh mesh) {
        this.mesh = mesh;
    }

    /** With no receivers, the gateway keeps the update for {@link #sendKept}. */
    boolean send(ChannelSpec channel, SealedUpdate update, List<Recipient> receivers, long deadline, long now) {
        Remote gateway = mesh.fallback().usable();
        if (gateway == null) {
            mesh.station().drop(Drop.NO_PATH);
            return false;
        }
        Route changed = gateway.equals(toldAt) && isTold(receivers)
                ? null
                : route(channel, receivers).build();
        boolean queued = mesh.uplink()
                .sendByRoute(
                        gateway,
                        changed,
                        new Frame.Own(update),
                        Math.min(deadline, now - gateway.roundTripNanos() - LEAD_NANOS),
                        channel.getPriority(),
                        Channels.holdUntil(channel, now));
        if (queued && changed != null) {
            toldAt = gateway;
            told = changed;
        }
        return queued;
    }

    /** Whether the last update went to the gateway with no receivers. */
    boolean isKeeping() {
        return toldAt != null && toldAt.equals(mesh.fallback().usable()) && told.getReceiversCount() == 0;
    }

    void sendKept(ChannelSpec channel, List<Recipient> receivers, long now) {
        told = route(channel, receivers).setWithLatest(true).build();
        mesh.uplink().tell(Objects.requireNonNull(toldAt), Control.newBuilder().setRoute(told), now);
    }

    private boolean isTold(List<Recipient> receivers) {
        if (receivers.size() != told.getReceiversCount()) {
            return false;
        }
        for (int i = 0; i < receivers.size(); i++) {
            Recipient receiver = receivers.get(i);
            if (receiver.contact().member() != told.getReceivers(i)
                    || receiver.divisor != (told.getDivisorsCount() == 0 ? 1 : told.getDivisors(i))) {
                return false;
            }
        }
        return true;
    }

    private static Route.Builder route(ChannelSpec channel, List<Recipient> receivers) {
        Route.Builder route = Route.newBuilder().setChannel(channel.getNumber());
        receivers.forEach(receiver -> route.addReceivers(receiver.contact().member()));
        if (channel.getBandDivisorsCount() > 0) {
            receivers.forEach(receiver -> route.addDivisors(receiver.divisor));
        }
        return route;
    }
}
