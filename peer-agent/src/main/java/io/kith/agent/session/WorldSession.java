package io.kith.agent.session;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.core.Agent;
import io.kith.agent.core.AgentSetup;
import io.kith.agent.core.Game;
import io.kith.agent.core.Session;
import io.kith.agent.gossip.Gossip;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Directory;
import io.kith.protocol.rpc.Bridge;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.GossipReport;
import io.kith.protocol.rpc.Held;
import io.kith.protocol.rpc.Hello;
import io.kith.protocol.rpc.Proximity;
import io.kith.protocol.rpc.Rights;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.rpc.Welcome;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Topic;
import java.util.DoubleSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * One join of one world: an {@link Agent}, and all that it says to the services and hears from them. It outlives any
 * one stream to a tracker.
 */
public final class WorldSession implements Session {
    /** The longest that leaving waits for sources to move off, and then for the ledger. */
    private static final long LEAVING_NANOS = millis(2500);

    private final String ticket;
    private final Sharing sharing;
    private final Reporter reporter;
    private final ReceiptBook receipts;
    private final StandingLookup standings;
    private final Services services;
    private final Agent agent;
    private final Gossip gossip;
    private @Nullable Welcome welcome;
    private String token = "";
    private boolean connected;
    private State state = State.PLAYING;
    private long leaveBy = Nanos.NEVER;

    private enum State {
        PLAYING,
        GIVING_NOTICE,
        SETTLING,
        GONE
    }

    public WorldSession(
            String ticket,
            Sharing sharing,
            AgentSetup setup,
            DatagramSink socket,
            Services services,
            Game game,
            long now) {
        this.ticket = ticket;
        this.sharing = sharing;
        this.reporter = new Reporter(services);
        this.receipts = new ReceiptBook(services, now);
        this.standings = new StandingLookup(services);
        this.agent = new Agent(setup, socket, new TrackerDirectory(reporter, standings), receipts, game, now);
        this.services = services;
        this.gossip = new Gossip(
                agent.mesh(), setup.suite(), setup.random(), agent.relay()::spareBytesPerSecond, game::onBroadcast);
        agent.attach(Topic.GOSSIP, gossip);
    }

    @Override
    public Agent agent() {
        return agent;
    }

    public Gossip gossip() {
        return gossip;
    }

    @Override
    public void broadcast(byte[] payload, long now) {
        gossip.broadcast(payload);
    }

    /** The latest welcome; null until the first. */
    public @Nullable Welcome welcome() {
        return welcome;
    }

    /** What calls to the ledger and the social graph carry. */
    public String token() {
        return token;
    }

    /** The first message of a stream to a tracker. Nothing else is reported until that has been welcomed. */
    public FromAgent hello() {
        connected = false;
        Hello.Builder hello = Hello.newBuilder()
                .setPublicKey(agent.mesh().station().publicKey())
                .setSharing(sharing);
        if (token.isEmpty()) {
            hello.setTicket(ticket);
        } else {
            hello.setToken(token).setGatewaySalt(agent.mesh().fallback().salt());
        }
        for (Contact contact : agent.mesh().contacts()) {
            hello.addHeld(Held.newBuilder()
                    .setMember(contact.member())
                    .setSalt(contact.connection().salt())
                    .setAudience(contact.audience())
                    .setNear(contact.near())
                    .setPlain(isPlain(contact.proximity())));
        }
        return FromAgent.newBuilder().setHello(hello).build();
    }

    /** The stream has ended. Streams to the known neighbours go on. */
    public void onTrackerLost() {
        connected = false;
    }

    /** False, with nothing applied, if the tracker is one that has lost the world: the stream should be ended. */
    public boolean onTracker(ToAgent message, long now) {
        if (message.hasWelcome()) {
            if (welcome != null && message.getWelcome().getEpoch() < welcome.getEpoch()) {
                return false;
            }
            onWelcome(message.getWelcome());
        }
        if (!message.getRenewedToken().isEmpty()) {
            token = message.getRenewedToken();
        }
        if (message.hasGateway()) {
            agent.setGateway(message.getGateway(), now);
        }
        message.getForgottenList().forEach(member -> agent.forget(member, now));
        message.getIntroductionsList().forEach(introduction -> agent.introduce(introduction, now));
        message.getReachesList().forEach(reach -> agent.setAddresses(reach.getMember(), reach.getAddressesList(), now));
        message.getProximitiesList().forEach(proximity -> agent.setProximity(proximity, now));
        if (message.hasOffers()) {
            agent.offer(message.getOffers().getOffersList(), now);
        }
        if (message.hasRights()) {
            agent.setRights(message.getRights());
        }
        if (message.hasGossip()) {
            gossip.onNews(message.getGossip(), now);
        } else if (message.getIntroductionsCount() > 0) {
            gossip.onIntroductions(now);
        }
        if (message.hasWatched()) {
            reporter.traffic.setWatched(message.getWatched());
        }
        return true;
    }

    public void moveTo(double x, double y, double z, long now) {
        reporter.whereabouts.moveTo(x, y, z, now);
        if (reporter.whereabouts.isAppearing()) {
            agent.outbox().onAppearing(now);
        }
        reporter.checkNow();
    }

    public void stepOut() {
        reporter.whereabouts.stepOut();
        reporter.checkNow();
    }

    @Override
    public void leave(long now) {
        if (state == State.PLAYING) {
            state = State.GIVING_NOTICE;
            leaveBy = now + LEAVING_NANOS;
            stepOut();
            agent.withdraw();
        }
    }

    @Override
    public boolean isGone() {
        return state == State.GONE;
    }

    @Override
    public void advance(long now) {
        agent.advance(now);
        if (connected) {
            reporter.advance(agent, now);
            GossipReport report = gossip.takeReport(now);
            if (report != null) {
                services.report(FromAgent.newBuilder().setGossip(report).build());
            }
        }
        if (state == State.PLAYING) {
            receipts.tick(now);
            standings.tick(now);
        } else if (state != State.GONE) {
            continueLeaving(now);
        }
    }

    @Override
    public boolean keepsSending(long now) {
        return state == State.PLAYING && agent.keepsSending(now);
    }

    @Override
    public long dueAt() {
        return agent.dueAt();
    }

    private static boolean isPlain(Proximity proximity) {
        return proximity.toBuilder()
                .clearMember()
                .clearAudience()
                .clearNear()
                .build()
                .equals(Proximity.getDefaultInstance());
    }

    private void onWelcome(Welcome welcome) {
        this.welcome = welcome;
        token = welcome.getToken();
        agent.setChannels(welcome.getChannelsList());
        agent.setRights(Rights.getDefaultInstance());
        DoubleSummaryStatistics radii = welcome.getChannelsList().stream()
                .filter(channel -> !channel.getGroup())
                .mapToDouble(ChannelSpec::getRadius)
                .summaryStatistics();
        // With only groups, the smallest is infinite, and no position is worth correcting.
        reporter.whereabouts.setRadii(radii.getMin(), Math.max(radii.getMin(), radii.getMax()));
        if (!connected) {
            connected = true;
            reporter.restart();
            gossip.onNewStream();
            reporter.traffic.setWatched(false);
        }
    }

    private void continueLeaving(long now) {
        boolean first = state == State.GIVING_NOTICE;
        boolean idle = !agent.isNeeded(now) && (gossip.isIdle() || !connected);
        if (first && !idle && now < leaveBy) {
            return;
        }
        state = State.SETTLING;
        if (receipts.finish(first, now) || now >= leaveBy) {
            state = State.GONE;
            if (connected) {
                reporter.sayGoodbye(agent, now);
                connected = false;
            }
        }
    }

    private record TrackerDirectory(Reporter reporter, StandingLookup standings) implements Directory {
        @Override
        public void wantOffers(int bytesPerSecond, boolean scarce) {
            reporter.wantOffers(bytesPerSecond, scarce);
        }

        @Override
        public void bridge(Bridge bridge) {
            reporter.bridge(bridge);
        }

        @Override
        public void wantStanding(Contact contact, boolean urgently) {
            standings.want(contact, urgently);
        }
    }
}
