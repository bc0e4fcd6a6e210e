package io.kith.tracker.core;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Bridge;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.Circle;
import io.kith.protocol.rpc.CircleQuery;
import io.kith.protocol.rpc.Circles;
import io.kith.protocol.rpc.CirclesRequest;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Hello;
import io.kith.protocol.rpc.Motion;
import io.kith.protocol.rpc.Offer;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.rpc.Terms;
import io.kith.protocol.rpc.TicketClaims;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.ticket.Notary;
import io.kith.protocol.time.Nanos;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A tracker in virtual time, with agents, gateways and a social graph that do as the contracts say. */
final class Scene {
    static final Notary NOTARY = new Notary(List.of("a signing key for tests, long enough"));
    static final String WORLD = "arena";

    final List<Agent> agents = new ArrayList<>();
    final List<FakeGateway> gateways = new ArrayList<>();
    final Map<String, Circle> circles = new HashMap<>();
    final SplittableRandom random = new SplittableRandom(1);
    TrackerOptions options =
            new TrackerOptions(ServiceAddress.getDefaultInstance(), ServiceAddress.getDefaultInstance());
    boolean socialGraphUp = true;
    boolean ticksInParts;
    TrackerCore core;
    WorldSpec spec;
    long now;

    private final List<CircleQuestion> questions = new ArrayList<>();

    /** Channel n has the n-th radius. */
    Scene(Sharing sharing, double... radii) {
        spec = new WorldSpec(WORLD, sharing, channels(radii));
        restartTracker();
    }

    Scene() {
        this(Sharing.SHARING_ANYONE, 100);
    }

    static List<ChannelSpec> channels(double... radii) {
        return IntStream.range(0, radii.length)
                .mapToObj(n -> ChannelSpec.newBuilder()
                        .setNumber(n)
                        .setName("channel" + n)
                        .setRadius(radii[n])
                        .setMaxBytesPerSecond(32_000)
                        .build())
                .toList();
    }

    /** Numbers the channels in order. */
    void declare(double maxSpeed, ChannelSpec.Builder... channels) {
        List<ChannelSpec> numbered = IntStream.range(0, channels.length)
                .mapToObj(n -> channels[n].setNumber(n).build())
                .toList();
        spec = new WorldSpec(WORLD, spec.sharing(), numbered, 0, 0, 1, maxSpeed);
        core.putWorld(spec, now);
    }

    static ChannelSpec.Builder area(String name, double radius) {
        return ChannelSpec.newBuilder().setName(name).setRadius(radius);
    }

    static ChannelSpec.Builder group(String name) {
        return ChannelSpec.newBuilder().setName(name).setGroup(true).setGroupPrefix(name + ":");
    }

    void enrol(String player, String... groups) {
        core.setGroups(WORLD, player, Set.of(groups), now);
    }

    void restartTracker() {
        questions.clear();
        agents.forEach(agent -> agent.link = null);
        core = new TrackerCore(options, NOTARY, () -> Instant.ofEpochMilli(millis()), random.split(), questions::add);
        core.putWorld(spec, now);
    }

    long millis() {
        return 1_000_000 + now / 1_000_000;
    }

    String ticket(String world, String player) {
        return ticket(world, player, Terms.newBuilder());
    }

    String ticket(String world, String player, Terms.Builder terms) {
        return NOTARY.ticket(TicketClaims.newBuilder()
                .setTerms(terms)
                .setWorld(world)
                .setPlayer(player)
                .setIssuedAtMillis(millis())
                .setExpiresAtMillis(millis() + 60_000)
                .build());
    }

    Agent join(String player) {
        return join(player, Sharing.SHARING_UNSPECIFIED);
    }

    Agent join(String player, Sharing sharing) {
        return open(Hello.newBuilder().setTicket(ticket(WORLD, player)).setSharing(sharing));
    }

    Agent join(String player, Terms.Builder terms) {
        return open(Hello.newBuilder().setTicket(ticket(WORLD, player, terms)));
    }

    Agent open(Hello.Builder hello) {
        Agent agent = new Agent();
        agents.add(agent);
        agent.open(hello);
        return agent;
    }

    FakeGateway gateway() {
        FakeGateway gateway = new FakeGateway(this);
        gateways.add(gateway);
        return gateway;
    }

    void circle(String player, List<String> friends, List<String> blocked) {
        circles.put(
                player,
                Circle.newBuilder()
                        .setVersion(random.nextLong())
                        .addAllFriends(friends)
                        .addAllBlocked(blocked)
                        .build());
    }

    void advance(long millis) {
        for (long end = now + Nanos.millis(millis); now < end; ) {
            now += Nanos.millis(50);
            for (Agent agent : agents) {
                if (!agent.silent && now - agent.sentAt >= Nanos.seconds(3)) {
                    agent.say(FromAgent.newBuilder());
                }
            }
            if (ticksInParts) {
                TickPart part = core.firstTickPart();
                for (int i = 0; i < part.count(); i++, part = part.next()) {
                    core.tick(part, now);
                }
            } else {
                core.tick(now);
            }
            gateways.forEach(FakeGateway::answer);
            if (socialGraphUp) {
                questions.forEach(question -> core.circles(question, answer(question.request()), now));
            }
            questions.clear();
        }
    }

    ByteString bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return ByteString.copyFrom(bytes);
    }

    private Circles answer(CirclesRequest request) {
        Circles.Builder answer = Circles.newBuilder();
        for (CircleQuery query : request.getQueriesList()) {
            Circle.Builder circle = circles.getOrDefault(query.getPlayer(), Circle.getDefaultInstance()).toBuilder();
            if (query.hasKnownVersion() && query.getKnownVersion() == circle.getVersion()) {
                circle.setUnchanged(true).clearFriends().clearBlocked();
            }
            answer.addCircles(query.getWithFriends() ? circle : circle.clearFriends());
        }
        return answer.build();
    }

    final class Agent extends AgentView {
        ByteString publicKey = bytes(32);
        AgentLink link;
        Refusal ended;
        boolean silent;
        boolean deaf;
        long sentAt;

        void open(Hello.Builder hello) {
            ended = null;
            deaf = false;
            link = new AgentLink() {
                @Override
                public void send(ToAgent message) {
                    if (!deaf) {
                        apply(message);
                    }
                }

                @Override
                public void end(Refusal refusal, String cause) {
                    if (equals(link)) {
                        ended = refusal;
                        link = null;
                    }
                }
            };
            say(FromAgent.newBuilder()
                    .setHello(hello.getPublicKey().isEmpty() ? hello.setPublicKey(publicKey) : hello));
        }

        Agent resume() {
            open(resumption());
            return this;
        }

        void disconnect() {
            core.agentDisconnected(link);
            link = null;
        }

        Agent say(FromAgent.Builder message) {
            if (link != null) {
                sentAt = now;
                core.fromAgent(link, message.build(), now);
            }
            return this;
        }

        Agent at(double x, double y) {
            return move(Motion.newBuilder().setX(x).setY(y));
        }

        Agent move(Motion.Builder motion) {
            return say(FromAgent.newBuilder().setMotion(motion));
        }

        Agent lend(int bytesPerSecond) {
            return say(FromAgent.newBuilder().setSpareBytesPerSecond(bytesPerSecond));
        }

        List<Integer> askForOffers(int bytesPerSecond) {
            say(FromAgent.newBuilder().setWantOffers(bytesPerSecond));
            return offers.getOffersList().stream().map(Offer::getMember).toList();
        }

        void bridge(Agent relay, Agent... receivers) {
            say(FromAgent.newBuilder()
                    .addBridges(Bridge.newBuilder()
                            .setRelay(relay.member())
                            .addAllReceivers(
                                    Stream.of(receivers).map(Agent::member).toList())));
        }

        ByteString saltWith(Agent other) {
            return contacts.get(other.member()).getSalt();
        }
    }
}
