package io.kith.agent.core;

import static io.kith.protocol.time.Nanos.millis;

import com.google.protobuf.ByteString;
import io.kith.agent.Delivery;
import io.kith.agent.PeerStats;
import io.kith.agent.SendException;
import io.kith.agent.Transport;
import io.kith.agent.capacity.Capacity;
import io.kith.agent.mesh.Channels;
import io.kith.agent.mesh.Directory;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Pacer;
import io.kith.agent.mesh.Reachability;
import io.kith.agent.mesh.Role;
import io.kith.agent.mesh.Tallies;
import io.kith.agent.messages.Messenger;
import io.kith.agent.receiver.Hearing;
import io.kith.agent.receiver.Inbox;
import io.kith.agent.relay.Relay;
import io.kith.agent.source.Outbox;
import io.kith.protocol.link.Station;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.GatewayIntroduction;
import io.kith.protocol.rpc.Introduction;
import io.kith.protocol.rpc.Offer;
import io.kith.protocol.rpc.Proximity;
import io.kith.protocol.rpc.Rights;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Topic;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One player's source, relay and receiver, over one mesh of connections.
 *
 * <p>Inputs only queue their effects. After any of them, and at {@link #dueAt}, the owner calls {@link #advance}.
 */
public final class Agent {

    private static final long TICK_NANOS = millis(50);
    /** While every stream flows as planned, there is less to look at. */
    private static final long CALM_TICK_NANOS = millis(100);

    private static final long CALM_PLAN_NANOS = millis(300);

    /** After a tick this late the silence was our own, and no path is judged until what waited has been read. */
    private static final long PAUSE_NANOS = millis(150);

    private final Game game;
    private final Pacer pacer;
    private final Mesh mesh;
    private final Channels channels = new Channels();
    private final Reachability reachability = new Reachability();
    private final Capacity capacity;
    private final Messenger messenger;
    private final Outbox outbox;
    private final Relay relay;
    private final Inbox inbox;
    private final Roles roles = new Roles();
    private final Roster roster;
    private final Arrivals arrivals;
    private final Map<Drop, Long> drops = new EnumMap<>(Drop.class);
    // Volatile, so that the game can ask from its own thread.
    private volatile Rights rights = Rights.getDefaultInstance();

    private volatile Transport transport = Transport.NONE;
    private int lendBytesPerSecond;
    private int lineLendable;
    private long tickAt;
    private long quietUntil;
    private long plannedAt;
    private long judgeFrom;

    public Agent(AgentSetup setup, DatagramSink socket, Directory directory, Tallies tallies, Game game, long now) {
        this.game = game;
        this.pacer = new Pacer(socket, setup.uplinkBytesPerSecond());
        this.mesh = new Mesh(
                new Station(setup.suite(), setup.random(), pacer, reason -> drops.merge(reason, 1L, Long::sum)), pacer);
        mesh.station().lendUpdates();
        this.capacity = Capacity.of(mesh, pacer, setup.uplinkBytesPerSecond(), setup.lendBytesPerSecond());
        this.messenger = new Messenger(mesh, channels, game);
        roles.attach(Topic.MESSAGES, messenger);
        this.outbox = new Outbox(mesh, directory, reachability, tallies, setup.sourcePolicies(), now);
        this.relay = new Relay(
                mesh, channels, directory, reachability, tallies, setup.relayPolicy(), setup.lendBytesPerSecond());
        this.inbox = new Inbox(mesh, channels, tallies, game);
        this.roster = new Roster(mesh, channels, outbox, relay, inbox, roles, game);
        this.arrivals = new Arrivals(mesh, outbox, relay, inbox, roles);
        this.lendBytesPerSecond = setup.lendBytesPerSecond();
        this.tickAt = now;
    }

    /** Gives a role all that comes under a topic, and a turn in each {@link #advance}. */
    public void attach(Topic topic, Role role) {
        roles.attach(topic, role);
    }

    public Transport transport() {
        return transport;
    }

    public boolean mayPublish(int channel) {
        return (rights.getMayNotPublish() & 1 << channel) == 0;
    }

    public Channels channels() {
        return channels;
    }

    /** Honest agents keep to them; receivers and gateways see to the others. */
    public void setRights(Rights rights) {
        this.rights = rights;
    }

    public void setChannels(List<ChannelSpec> specs) {
        channels.replace(specs);
    }

    public void setGateway(GatewayIntroduction gateway, long now) {
        mesh.setGateway(gateway, now);
    }

    /** An introduction with a new salt replaces the old one, and leaves the player as near as it was. */
    public void introduce(Introduction introduction, long now) {
        roster.introduce(introduction, now);
    }

    public void setAddresses(int member, List<Endpoint> addresses, long now) {
        roster.setAddresses(member, addresses, now);
    }

    public void setProximity(Proximity proximity, long now) {
        roster.setProximity(proximity, now);
    }

    public void forget(int member, long now) {
        roster.forget(member, now);
    }

    public void offer(List<Offer> offers, long now) {
        outbox.onOffers(offers, now);
    }

    /** Takes {@code payload} over. */
    public void publish(int channel, byte[] payload, long now) {
        ChannelSpec spec = channels.get(channel);
        if (spec == null) {
            mesh.station().drop(Drop.UNKNOWN_CHANNEL);
        } else if (mayPublish(channel)) {
            outbox.publish(spec, payload, now);
        }
    }

    /** See {@link Messenger#send}. */
    public void send(
            String player,
            ChannelSpec channel,
            ByteString payload,
            Delivery delivery,
            CompletableFuture<@Nullable Void> outcome,
            long now) {
        if (mayPublish(channel.getNumber())) {
            messenger.send(player, channel, payload, delivery, outcome, now);
        } else {
            outcome.completeExceptionally(new SendException(SendException.Reason.REFUSED, player));
        }
    }

    /** Whether anyone would lose by its stopping now: a source that it relays for, or a message's receiver. */
    public boolean isNeeded(long now) {
        return !relay.isIdle(now) || !messenger.isIdle();
    }

    public void receive(InetSocketAddress from, byte[] datagram, int length, long now) {
        pacer.setTime(now);
        mesh.receive(from, datagram, length, now, arrivals);
        quietUntil = arrivals.wereOnlyUpdates() ? quietUntil : now;
    }

    /** Gives notice to the sources that it relays for, and hands back its own leases. */
    public void withdraw() {
        lendBytesPerSecond = 0;
        outbox.close();
    }

    /** Does what is due, and sends what the uplink has room for. */
    public void advance(long now) {
        pacer.setTime(now);
        if (now >= tickAt) {
            tick(now);
        }
        if (outbox.wantsPlan() || mesh.uplink().lendableBytesPerSecond() < lineLendable) {
            lineLendable = mesh.uplink().lendableBytesPerSecond();
            plannedAt = now;
            outbox.plan(relay.grantedBytesPerSecond(), now);
            int lendable = Math.min(lendBytesPerSecond, lineLendable);
            relay.review(Math.min(lendable, outbox.unclaimedBytesPerSecond()), now);
        }
        roles.advance(now);
        mesh.uplink().flush(now);
        capacity.advance(now);
        boolean lineShrank = mesh.uplink().lendableBytesPerSecond() < lineLendable;
        quietUntil = lineShrank ? now : Math.min(tickAt, Math.min(roles.dueAt(), capacity.dueAt()));
    }

    /**
     * A short {@link #advance}, for when nothing but datagrams and time has come since the last. Most datagrams are
     * plain updates, and most wake-ups the pacer's. False, with nothing done, if this one is neither.
     */
    public boolean keepsSending(long now) {
        if (now >= quietUntil) {
            return false;
        }
        pacer.setTime(now);
        mesh.uplink().flush(now);
        return true;
    }

    private void tick(long now) {
        if (now - tickAt > PAUSE_NANOS) {
            judgeFrom = now + PAUSE_NANOS;
        }
        boolean calm = outbox.isCalm() && relay.isCalm(now);
        tickAt = now + (calm ? CALM_TICK_NANOS : TICK_NANOS);
        if (now >= judgeFrom) {
            inbox.tick(now);
            outbox.checkPaths(now);
        }
        outbox.tick(now);
        reachability.tick(mesh, now);
        if (!calm || now - plannedAt >= CALM_PLAN_NANOS) {
            outbox.replan();
        }
        mesh.tick(now);
        if (mesh.fallback().transport() != transport) {
            transport = mesh.fallback().transport();
            game.onTransport(transport);
        }
    }

    public long dueAt() {
        return Math.min(quietUntil, mesh.uplink().dueAt());
    }

    public Mesh mesh() {
        return mesh;
    }

    public Outbox outbox() {
        return outbox;
    }

    public Hearing hearing() {
        return inbox.hearing();
    }

    public Relay relay() {
        return relay;
    }

    public PeerStats stats(PeerStats.ServiceTraffic services) {
        Map<String, Long> byReason = new TreeMap<>();
        drops.forEach((reason, count) -> byReason.put(reason.label(), count));
        return new PeerStats(
                pacer.sentBytes(),
                pacer.controlBytes(),
                pacer.peakBytesPerSecond(),
                relay.lentBytes(),
                new PeerStats.Line(
                        capacity.bytesPerSecond() / AgentSetup.bytesPerSecond(1),
                        capacity.isMeasured(),
                        capacity.isCongested()),
                services,
                Collections.unmodifiableMap(byReason));
    }
}
