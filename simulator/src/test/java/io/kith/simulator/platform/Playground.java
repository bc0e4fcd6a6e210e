package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.core.AgentSetup;
import io.kith.agent.relay.ByReciprocity;
import io.kith.agent.source.LeaseAhead;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Network;
import io.kith.tracker.core.TrackerOptions;
import io.kith.tracker.core.WorldSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A world for scenario tests: the real logic, with 20 ms between any two hosts. */
final class Playground implements Friends, Meter {
    static final int STATE = 0;
    static final int VOICE = 1;
    static final long INTERVAL = millis(100);

    final Network network;
    final VirtualPlatform platform;
    final List<Gamer> gamers = new ArrayList<>();
    final Map<Set<String>, Double> friendships = new HashMap<>();
    final Map<String, List<String>> blocks = new HashMap<>();

    /** From and to, by the order of joining. */
    final Set<List<Integer>> slowPairs = new HashSet<>();

    long slowNanos = millis(600);
    long gatewayCopies;

    private final Set<Set<Host>> partitions = new HashSet<>();
    private final SplittableRandom random;
    private final Suite suite;

    Playground() {
        this(Sharing.SHARING_ANYONE);
    }

    Playground(Sharing sharing) {
        this(sharing, new FreeSuite(), 0, 1);
    }

    static Playground withRealCiphers() {
        return new Playground(Sharing.SHARING_ANYONE, new StandardSuite(), 0, 1);
    }

    Playground(Sharing sharing, Suite suite, double loss, long seed) {
        this.suite = suite;
        random = new SplittableRandom(seed);
        network = new Network(
                (from, to) -> slowPairs.contains(List.of(from, to)) ? slowNanos : millis(20), loss, random.split());
        ServiceAddress service =
                ServiceAddress.newBuilder().setTarget("localhost:1").build();
        WorldSpec world =
                new WorldSpec("test", sharing, List.of(channel(STATE, "state", 100), channel(VOICE, "voice", 10)));
        platform = new VirtualPlatform(
                network, world, new TrackerOptions(service, service), suite, this, this, random.split());
    }

    /** A player who lends nothing. */
    Gamer join(String name, int uplinkKbps) {
        return join(name, uplinkKbps, 0, Sharing.SHARING_ANYONE);
    }

    Gamer lender(String name, int lendKbps) {
        return join(name, 10_000, lendKbps, Sharing.SHARING_ANYONE);
    }

    Gamer join(String name, Host host) {
        return join(name, host, 1000, 0, Sharing.SHARING_ANYONE);
    }

    Gamer join(String name, int uplinkKbps, int lendKbps, Sharing sharing) {
        return join(
                name,
                network.addHost(gamers.size(), AgentSetup.bytesPerSecond(uplinkKbps)),
                uplinkKbps,
                lendKbps,
                sharing);
    }

    Gamer join(String name, Host host, int uplinkKbps, int lendKbps, Sharing sharing) {
        AgentSetup setup = new AgentSetup(
                suite,
                random.split(),
                AgentSetup.bytesPerSecond(uplinkKbps),
                AgentSetup.bytesPerSecond(lendKbps),
                LeaseAhead::new,
                new ByReciprocity());
        Gamer gamer = new Gamer(this, name, host, sharing, setup);
        gamers.add(gamer);
        return gamer;
    }

    /** Players who stand at {@code x}, listen and lend nothing. */
    List<Gamer> listeners(int count, double x) {
        return IntStream.range(0, count)
                .mapToObj(i -> join("listener " + gamers.size(), 1000).at(x))
                .toList();
    }

    /** No datagram passes between the two, either way. */
    void partition(Gamer one, Gamer other) {
        partitions.add(Set.of(one.peer.host(), other.peer.host()));
        network.setTap((from, to, datagram) -> from.equals(to) || !partitions.contains(Set.of(from, to)));
    }

    void setChannels(ChannelSpec... channels) {
        platform.putWorld(new WorldSpec("test", platform.world().sharing(), List.of(channels)));
    }

    void advance(long nanos) {
        network.clock().runUntil(now() + nanos);
    }

    long now() {
        return network.clock().now();
    }

    void forgetArrivals() {
        gamers.forEach(gamer -> gamer.arrivals.clear());
        gatewayCopies = 0;
    }

    @Override
    public List<String> of(String player) {
        return friendships.keySet().stream()
                .filter(pair -> pair.contains(player))
                .flatMap(Set::stream)
                .filter(other -> !other.equals(player))
                .sorted()
                .toList();
    }

    @Override
    public List<String> blockedBy(String player) {
        return blocks.getOrDefault(player, List.of());
    }

    @Override
    public double closeness(String one, String other) {
        return friendships.getOrDefault(Set.of(one, other), 0.0);
    }

    @Override
    public void gatewayCopies(int copies) {
        gatewayCopies += copies;
    }

    @Override
    public void serverBytes(long bytes) {}

    @Override
    public void controlBytes(long bytes) {}

    static ChannelSpec channel(int number, String name, double radius) {
        return ChannelSpec.newBuilder()
                .setNumber(number)
                .setName(name)
                .setRadius(radius)
                .setMaxBytesPerSecond(32_000)
                .build();
    }
}
