package io.kith.simulator.platform;

import io.kith.agent.core.AgentSetup;
import io.kith.agent.core.Game;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.session.WorldSession;
import io.kith.protocol.link.AddressKind;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.wire.DatagramSink;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Scheduler;
import io.kith.simulator.network.WakeUp;
import java.net.InetSocketAddress;
import java.util.function.Consumer;

/** One join of one player: the real session, on a host of its own. It joins as soon as it is made. */
public final class VirtualPeer {
    private final Scheduler clock;
    private final Host host;
    private final VirtualCalls calls;
    private final WorldSession session;
    private final WakeUp wakeUp;
    private int moves;
    private Consumer<ToAgent> trackerTap = message -> {};

    public VirtualPeer(
            VirtualPlatform platform, String player, int site, Sharing sharing, AgentSetup setup, Game game) {
        this(platform, player, platform.network().addHost(site, setup.uplinkBytesPerSecond()), sharing, setup, game);
    }

    /** On a host that is ready, whose uplink need not be what the agent is told. */
    public VirtualPeer(
            VirtualPlatform platform, String player, Host host, Sharing sharing, AgentSetup setup, Game game) {
        this.clock = platform.network().clock();
        this.host = host;
        this.calls = new VirtualCalls(platform, host, new FromServices());
        VirtualDialer dialer = new VirtualDialer(platform, host, this::receive);
        DatagramSink socket = (to, datagram, length, load) -> {
            platform.meter().controlBytes(load.controlBytes(to, length));
            if (AddressKind.isTls(to)) {
                dialer.send(to, datagram, length);
            } else {
                host.send(to, datagram, length);
            }
        };
        this.session = new WorldSession(platform.ticket(player), sharing, setup, socket, calls, game, clock.now());
        this.wakeUp = new WakeUp(clock, this::resume);
        session.agent().mesh().setDialer(dialer);
        session.agent().mesh().station().setBuffers(platform.network().buffers());
        session.agent().mesh().setInterfaces(host.addresses(), clock.now());
        host.onDatagram(this::receive);
        reconnect();
    }

    public Host host() {
        return host;
    }

    public WorldSession session() {
        return session;
    }

    /** Shows each message from the tracker, before the session gets it. */
    public void tapTracker(Consumer<ToAgent> tap) {
        trackerTap = tap;
    }

    /** Opens a new stream to the tracker. */
    public void reconnect() {
        calls.openStream();
        calls.report(session.hello());
    }

    /** Sends the tracker what a modified client might. */
    public void report(FromAgent message) {
        calls.report(message);
    }

    public void moveTo(double x, double y, double z) {
        session.moveTo(x, y, z, clock.now());
        advance();
    }

    public void stepOut() {
        session.stepOut();
        advance();
    }

    public void publish(int channel, byte[] payload) {
        session.agent().publish(channel, payload, clock.now());
        advance();
    }

    public void leave() {
        session.leave(clock.now());
        advance();
    }

    /** Stops with no word to anyone. */
    public void crash() {
        host.powerOff();
    }

    /** Lets the session act on whatever it has been given. */
    public void advance() {
        if (host.isDown()) {
            return;
        }
        Mesh mesh = session.agent().mesh();
        if (mesh.presence().moves() != moves || calls.isStreamDead()) {
            moves = mesh.presence().moves();
            mesh.setInterfaces(host.addresses(), clock.now());
            reconnect();
        }
        session.advance(clock.now());
        if (session.isGone()) {
            host.powerOff();
        } else {
            wakeUp.by(session.dueAt());
        }
    }

    private void receive(InetSocketAddress from, byte[] datagram) {
        session.receive(from, datagram, datagram.length, clock.now());
        resume();
    }

    private void resume() {
        if (!host.isDown() && session.keepsSending(clock.now())) {
            wakeUp.by(session.dueAt());
        } else {
            advance();
        }
    }

    private final class FromServices implements VirtualCalls.Owner {
        @Override
        public String token() {
            return session.token();
        }

        @Override
        public void onTracker(ToAgent message) {
            trackerTap.accept(message);
            session.onTracker(message, clock.now());
            advance();
        }

        @Override
        public void onTrackerEnd(Refusal refusal) {
            session.onTrackerLost();
            if (refusal == Refusal.REFUSAL_UNSPECIFIED) {
                reconnect();
            } else {
                leave();
            }
        }

        @Override
        public void onReply() {
            advance();
        }
    }
}
