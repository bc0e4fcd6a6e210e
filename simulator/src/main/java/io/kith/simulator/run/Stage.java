package io.kith.simulator.run;

import io.kith.agent.JoinOptions;
import io.kith.agent.core.AgentSetup;
import io.kith.agent.core.Game;
import io.kith.agent.mesh.Contact;
import io.kith.agent.source.Candidates;
import io.kith.agent.source.OutboundStream;
import io.kith.agent.source.SourcePolicy;
import io.kith.gateway.fanout.Counters;
import io.kith.ledger.crediting.MemoryLedger;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.baselines.Policy;
import io.kith.simulator.measures.Figures;
import io.kith.simulator.measures.GatewayLoad;
import io.kith.simulator.measures.Recorder;
import io.kith.simulator.network.Families;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Network;
import io.kith.simulator.network.Scheduler;
import io.kith.simulator.platform.FreeSuite;
import io.kith.simulator.platform.Meter;
import io.kith.simulator.platform.VirtualPeer;
import io.kith.simulator.platform.VirtualPlatform;
import io.kith.simulator.workload.Channel;
import io.kith.simulator.workload.Player;
import io.kith.simulator.workload.Workload;
import io.kith.tracker.core.TrackerOptions;
import io.kith.tracker.core.WorldSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** What a run's actors share: the platform, set up for the scenario, and the record of what happens on it. */
final class Stage implements Meter {
    private static final ServiceAddress SERVICE = ServiceAddress.newBuilder()
            .setTarget("kith.example.com:443")
            .setTls(true)
            .build();

    /** What the tracker gives a channel that does not say. */
    private static final int HOLD_MICROS = 4000;

    private final Workload workload;
    private final Scenario scenario;
    private final Recorder recorder;
    private byte[] payload = {};
    private final Cast cast;
    private final Network network;
    private final Suite suite;
    private final VirtualPlatform platform;
    private final List<Outcome.Request> requests = new ArrayList<>();

    Stage(Workload workload, Scenario scenario, SplittableRandom random) {
        this.workload = workload;
        this.scenario = scenario;
        this.recorder = new Recorder(workload);
        this.cast = new Cast(workload);
        this.network = new Network(
                workload.delays()::oneWayNanos, scenario.conditions().loss(), random.split());
        this.suite = scenario.realCiphers() ? new StandardSuite() : new FreeSuite();
        List<ChannelSpec> channels =
                workload.channels().stream().map(Stage::spec).toList();
        Sharing sharing = scenario.policy() == Policy.SERVER_ONLY
                ? Sharing.SHARING_NOBODY
                : scenario.world().sharing();
        WorldSpec world =
                new WorldSpec("simulation", sharing, channels, scenario.world().gatewayBudgetBytesPerSecond(), 0, 1);
        TrackerOptions options = new TrackerOptions(
                SERVICE, SERVICE, scenario.paper().offers(), scenario.policy().isFromPaper());
        this.platform = new VirtualPlatform(network, world, options, suite, cast, this, random.split());
        workload.groups()
                .forEach((group, members) -> members.forEach(member -> platform.tracker()
                        .setGroups(
                                world.name(),
                                member.name(),
                                Set.of(group),
                                network.clock().now())));
    }

    private static ChannelSpec spec(Channel channel) {
        return ChannelSpec.newBuilder()
                .setNumber(channel.number())
                .setName(channel.name())
                .setGroup(channel.isGroup())
                .setRadius(channel.isGroup() ? 0 : channel.radius())
                .setMaxBytesPerSecond(AgentSetup.bytesPerSecond(channel.maxKbps()))
                .setPriority(channel.priority())
                .setHoldMicros(HOLD_MICROS)
                .build();
    }

    VirtualPeer join(Part part, SplittableRandom random, Game game) {
        Player player = part.player();
        Policy policy = scenario.policy();
        SplittableRandom choices = random.split();
        AgentSetup setup = new AgentSetup(
                part.manner() == Manner.DROPPER ? new DroppingSuite(suite) : suite,
                random,
                scenario.conditions().unknownUplinks() ? 0 : AgentSetup.bytesPerSecond(player.uplinkKbps()),
                part.manner() == Manner.FREE_RIDER || !policy.relays()
                        ? 0
                        : AgentSetup.bytesPerSecond(JoinOptions.defaults().lendKbps()),
                () -> new Observed(player.index(), policy.source(scenario.paper(), scenario.assignment(), choices)),
                policy.relay(scenario.paper(), choices));
        Host host = network.addHost(player.index(), player.uplinkBytesPerSecond());
        if (part.nat() != null) {
            host.moveTo(network.addRouter(part.nat()), Families.IPV4);
        }
        return new VirtualPeer(
                platform,
                player.name(),
                host,
                player.optedOut() ? Sharing.SHARING_NOBODY : Sharing.SHARING_ANYONE,
                setup,
                game);
    }

    /** One array serves every delivery, and so stays in the processor's cache. */
    byte[] payloadArray(int length) {
        payload = payload.length == length ? payload : new byte[length];
        return payload;
    }

    Workload workload() {
        return workload;
    }

    Scheduler clock() {
        return network.clock();
    }

    Recorder recorder() {
        return recorder;
    }

    /** Ends the run. */
    Figures figures() {
        Counters.OfWorld gateway = platform.gatewayCounters();
        return recorder.figures(new GatewayLoad(gateway.copiesByChannel(), gateway.bytes() - gateway.controlBytes()));
    }

    MemoryLedger ledger() {
        return platform.ledger();
    }

    List<Outcome.Request> requests() {
        return requests;
    }

    @Override
    public void gatewayCopies(int copies) {
        recorder.gatewaySent(copies, clock().now());
    }

    @Override
    public void serverBytes(long bytes) {
        recorder.serverSent(bytes);
    }

    @Override
    public void controlBytes(long bytes) {
        recorder.controlSent(bytes);
    }

    /** A policy whose requests are written down. */
    private final class Observed implements SourcePolicy {
        private final int source;
        private final SourcePolicy policy;

        Observed(int source, SourcePolicy policy) {
            this.source = source;
            this.policy = policy;
        }

        @Override
        public int claim(OutboundStream stream) {
            return policy.claim(stream);
        }

        @Override
        public void plan(OutboundStream stream, Candidates candidates, long now) {
            policy.plan(stream, candidates, now);
        }

        @Override
        public void onAnswer(Contact relay, int asked, int granted) {
            requests.add(new Outcome.Request(
                    clock().now(),
                    source,
                    cast.indexOf(relay.player()),
                    asked,
                    granted,
                    ledger().balance(relay.player()).scr()));
            policy.onAnswer(relay, asked, granted);
        }
    }
}
