package io.kith.simulator.broadcast;

import io.kith.agent.Broadcast;
import io.kith.agent.JoinOptions;
import io.kith.agent.Neighbour;
import io.kith.agent.Update;
import io.kith.agent.core.AgentSetup;
import io.kith.agent.core.Game;
import io.kith.agent.relay.ByReciprocity;
import io.kith.agent.source.LeaseAhead;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.Event;
import io.kith.protocol.rpc.GossipNews;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Network;
import io.kith.simulator.network.Scheduler;
import io.kith.simulator.platform.FreeSuite;
import io.kith.simulator.platform.Friends;
import io.kith.simulator.platform.Meter;
import io.kith.simulator.platform.VirtualPeer;
import io.kith.simulator.platform.VirtualPlatform;
import io.kith.simulator.workload.Player;
import io.kith.tracker.core.TrackerOptions;
import io.kith.tracker.core.WorldSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** What Kith ships: real agents on limited uplinks, with the real tracker and gateway. They carry no streams. */
final class Agents implements Population, Meter, Friends {
    private final Scheduler clock;
    private final Tally tally;
    private final BitSet droppers;
    private final List<VirtualPeer> peers = new ArrayList<>();
    private final Map<Host, Player> byHost = new HashMap<>();

    Agents(Trial trial, Network network, Tally tally, BitSet droppers, BitSet freeRiders, SplittableRandom random) {
        this.clock = network.clock();
        this.tally = tally;
        this.droppers = droppers;
        Suite suite = new FreeSuite();
        ServiceAddress service = ServiceAddress.getDefaultInstance();
        ChannelSpec state = ChannelSpec.newBuilder()
                .setName("state")
                .setRadius(1)
                .setMaxBytesPerSecond(1000)
                .build();
        WorldSpec world = new WorldSpec("simulation", trial.world().sharing(), List.of(state));
        VirtualPlatform platform = new VirtualPlatform(
                network, world, new TrackerOptions(service, service), suite, this, this, random.split());
        for (Player player : trial.world().players()) {
            AgentSetup setup = new AgentSetup(
                    suite,
                    random.split(),
                    AgentSetup.bytesPerSecond(player.uplinkKbps()),
                    freeRiders.get(player.index())
                            ? 0
                            : AgentSetup.bytesPerSecond(JoinOptions.defaults().lendKbps()),
                    LeaseAhead::new,
                    new ByReciprocity());
            Sharing sharing = player.optedOut() ? Sharing.SHARING_NOBODY : Sharing.SHARING_ANYONE;
            VirtualPeer peer = new VirtualPeer(
                    platform, player.name(), player.index(), sharing, setup, new Listener(player.index()));
            peer.tapTracker(message -> onNews(player.index(), message.getGossip()));
            peers.add(peer);
            byHost.put(peer.host(), player);
        }
        network.setTap(this::passes);
    }

    @Override
    public void broadcast(int origin, byte[] payload) {
        peers.get(origin).session().broadcast(payload, clock.now());
        peers.get(origin).advance();
    }

    @Override
    public void crash(int player) {
        peers.get(player).crash();
    }

    /** With no streams, all traffic is control. */
    @Override
    public void controlBytes(long bytes) {
        tally.bytesSent(bytes);
    }

    @Override
    public void gatewayCopies(int copies) {}

    @Override
    public void serverBytes(long bytes) {}

    @Override
    public List<String> of(String player) {
        return List.of();
    }

    @Override
    public double closeness(String one, String other) {
        return 0;
    }

    private void onNews(int player, GossipNews news) {
        if (news.hasLinks()) {
            tally.setLinks(
                    player, news.getLinks().getBranchesCount() + news.getLinks().getCrossingsCount());
        }
        for (int i = 0; i < news.getEventsCount(); i++) {
            tally.serverSentCopy();
            tally.copyReached(player);
        }
    }

    /** The gateway sends on each copy that reaches it, so that is where its copies are counted, lost ones included. */
    private boolean passes(Host from, Host to, byte[] datagram) {
        List<Event> events = Posts.eventsIn(datagram);
        Player sender = byHost.get(from);
        if (sender != null
                && droppers.get(sender.index())
                && !events.stream().allMatch(event -> Posts.isFrom(sender.name(), event))) {
            return false;
        }
        Player receiver = byHost.get(to);
        for (int i = 0; i < events.size(); i++) {
            if (receiver == null) {
                tally.serverSentCopy();
            } else {
                tally.copyReached(receiver.index());
            }
        }
        return true;
    }

    private final class Listener implements Game {
        private final int player;

        Listener(int player) {
            this.player = player;
        }

        @Override
        public void onBroadcast(Broadcast event) {
            tally.delivered(player, event.payload(), event.hops(), clock.now());
        }

        @Override
        public void onUpdate(Update update) {}

        @Override
        public void onEnter(Neighbour neighbour) {}

        @Override
        public void onLeave(Neighbour neighbour) {}
    }
}
