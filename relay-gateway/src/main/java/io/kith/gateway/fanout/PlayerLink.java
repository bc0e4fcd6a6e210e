package io.kith.gateway.fanout;

import com.google.protobuf.ByteString;
import io.kith.protocol.Endpoints;
import io.kith.protocol.Limits;
import io.kith.protocol.link.AddressKind;
import io.kith.protocol.link.Connection;
import io.kith.protocol.rpc.Admit;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.Located;
import io.kith.protocol.rpc.Observed;
import io.kith.protocol.rpc.Route;
import io.kith.protocol.rpc.Seat;
import io.kith.protocol.rpc.Thinned;
import io.kith.protocol.time.TokenBucket;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A seat: the connection to one player, and the checks on all that the player sends. */
final class PlayerLink extends Link {
    /** Enough to send a key for each of 16 channels to each of 256 receivers at once. */
    private static final int TUNNEL_BURST_BYTES = 512 * 1024;

    /** Four of the largest messages, or gossip to a dozen links: about what a player lends by default. */
    private static final int TUNNEL_BYTES_PER_SECOND = 256 * 1024;

    /** A small tunnel still costs the gateway a datagram. */
    private static final int LEAST_TUNNEL_COST = 128;

    private static final int ROUTES_PER_SECOND = 128;

    /** Keys from a crowd of a hundred and more. */
    private static final int MOST_EARLY_BYTES = 16 * 1024;

    private final World world;
    private final Member member;
    private final Seat seat;
    private final ByteString publicKey;
    private final @Nullable Inflow[] streams = new Inflow[Limits.CHANNELS];
    private final TokenBucket tunnels = new TokenBucket(TUNNEL_BYTES_PER_SECOND, TUNNEL_BURST_BYTES);
    private final TokenBucket routes = new TokenBucket(ROUTES_PER_SECOND, 2 * ROUTES_PER_SECOND);
    private final List<Frame> early = new ArrayList<>(0);
    private int earlyBytes;

    PlayerLink(Switchboard switchboard, Connection connection, World world, Member member, Admit admit, long now) {
        super(switchboard, connection, now);
        this.world = world;
        this.member = member;
        this.seat = admit.getSeat();
        this.publicKey = admit.getPublicKey();
    }

    Seat seat() {
        return seat;
    }

    ByteString salt() {
        return connection.salt();
    }

    /** Whether the agent that is being admitted has the other end of this connection. */
    boolean isHeldBy(Admit admit) {
        return admit.getPublicKey().equals(publicKey) && admit.getHeldSalt().equals(salt());
    }

    /** A newcomer's neighbours send it keys before it has found its way here, and would be slow to repeat them. */
    void tunnel(Frame tunnel, long now) {
        if (address() != null) {
            send(tunnel, 0, now);
        } else if (earlyBytes + tunnel.size() <= MOST_EARLY_BYTES) {
            early.add(tunnel);
            earlyBytes += tunnel.size();
        } else {
            switchboard.drop(Drop.NO_PATH);
        }
    }

    Optional<Located> location() {
        return Optional.ofNullable(address())
                .map(address -> AddressKind.isTls(address)
                        ? Located.newBuilder().setOverTls(true)
                        : Located.newBuilder().setAddress(Endpoints.of(address)))
                .map(located -> located.setSeat(seat).build());
    }

    @Override
    public void onFrame(Frame frame, long now) {
        if (frame instanceof Frame.Own own) {
            onUpdate(own.update(), now);
        } else if (frame instanceof Frame.Tunnel tunnel && tunnel.member() != member.number()) {
            onTunnel(tunnel, now);
        } else {
            switchboard.drop(Drop.UNEXPECTED);
        }
    }

    @Override
    public void onControl(Control control, long now) {
        Route route = control.getRoute();
        if (!control.hasRoute()) {
            switchboard.drop(Drop.UNEXPECTED);
        } else if (!Channels.exists(route.getChannel())) {
            switchboard.drop(Drop.UNKNOWN_CHANNEL);
        } else if (route.getReceiversCount() > Limits.RECEIVERS) {
            switchboard.drop(Drop.TOO_LONG);
        } else if (route.getDivisorsCount() != 0 && route.getDivisorsCount() != route.getReceiversCount()) {
            switchboard.drop(Drop.MALFORMED);
        } else {
            Inflow stream = stream(route.getChannel());
            if (!stream.reroute(route, now)) {
                switchboard.drop(Drop.RATE_LIMITED);
            }
            forwardKept(stream, now);
        }
    }

    @Override
    void onLocated(long now) {
        location().ifPresent(located -> world.report(FromGateway.newBuilder().addLocated(located)));
        early.forEach(tunnel -> send(tunnel, 0, now));
        early.clear();
        earlyBytes = 0;
    }

    @Override
    void onObserved(List<InetSocketAddress> addresses, long now) {
        Observed.Builder observed = Observed.newBuilder();
        addresses.forEach(address -> observed.addAddresses(Endpoints.of(address)));
        tell(Control.newBuilder().setObserved(observed), now);
    }

    @Override
    void onSent(int wireBytes, DatagramSink.Load load) {
        world.sent(wireBytes, load);
    }

    private void onUpdate(SealedUpdate update, long now) {
        Channels.Channel channel = world.channels().get(update.channel());
        if (channel == null) {
            switchboard.drop(Drop.UNKNOWN_CHANNEL);
            return;
        }
        Inflow stream = stream(update.channel());
        if (!stream.allows(update.ciphertext().size(), channel.maxBytesPerSecond(), now)) {
            switchboard.drop(Drop.RATE_LIMITED);
        } else if (stream.hasRoute(now)) {
            forwardKept(stream, now);
            forward(stream, update, now);
        } else if (!stream.keep(update, now)) {
            switchboard.drop(Drop.NO_PATH);
        }
    }

    private void forwardKept(Inflow stream, long now) {
        SealedUpdate kept = stream.takeKept(now);
        if (kept != null) {
            forward(stream, kept, now);
        }
    }

    private void forward(Inflow stream, SealedUpdate update, long now) {
        boolean affordable = world.fanOut().fromPlayer(member, stream.receiversOf(update), update, now);
        int percent = stream.noteThinning(!affordable, now);
        if (percent > 0) {
            Thinned.Builder notice = Thinned.newBuilder().setChannel(update.channel());
            tell(Control.newBuilder().setThinned(notice.setDroppedPercent(percent)), now);
        }
    }

    private void tell(Control.Builder control, long now) {
        if (!connection.tell(control.build(), now)) {
            switchboard.drop(Drop.BACKLOG);
        }
    }

    private void onTunnel(Frame.Tunnel tunnel, long now) {
        if (tunnel.datagram().size() > Frame.Tunnel.MAX_DATAGRAM_BYTES) {
            switchboard.drop(Drop.TOO_LONG);
        } else if (!tunnels.take(Math.max(LEAST_TUNNEL_COST, tunnel.size()), now)) {
            switchboard.drop(Drop.RATE_LIMITED);
        } else {
            world.fanOut().fromPlayer(member, tunnel, now);
        }
    }

    private Inflow stream(int channel) {
        Inflow stream = streams[channel];
        if (stream == null) {
            stream = new Inflow(member.number(), routes);
            streams[channel] = stream;
        }
        return stream;
    }
}
