package io.kith.simulator.platform;

import io.kith.agent.Message;
import io.kith.agent.Neighbour;
import io.kith.agent.PeerStats;
import io.kith.agent.Update;
import io.kith.agent.core.Agent;
import io.kith.agent.core.AgentSetup;
import io.kith.agent.core.Game;
import io.kith.agent.relay.ByReciprocity;
import io.kith.agent.source.LeaseAhead;
import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.network.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A player whose true line need not be what its agent is told, and whose game may be slow to take messages. */
final class Home implements Game {
    final Host host;
    final VirtualPeer peer;
    final List<Message> messages = new ArrayList<>();
    final List<Runnable> untaken = new ArrayList<>();
    boolean slow;

    Home(Playground world, String name, int lineKbps, int toldKbps, Sharing sharing) {
        host = world.network.addHost(name.hashCode(), AgentSetup.bytesPerSecond(lineKbps));
        AgentSetup setup = new AgentSetup(
                new FreeSuite(),
                new SplittableRandom(name.hashCode()),
                AgentSetup.bytesPerSecond(toldKbps),
                AgentSetup.bytesPerSecond(2000),
                LeaseAhead::new,
                new ByReciprocity());
        peer = new VirtualPeer(world.platform, name, host, sharing, setup, this);
        peer.moveTo(0, 0, 0);
    }

    Agent agent() {
        return peer.session().agent();
    }

    PeerStats stats() {
        return agent().stats(PeerStats.ServiceTraffic.NONE);
    }

    @Override
    public void onMessage(Message message, Runnable taken) {
        messages.add(message);
        if (slow) {
            untaken.add(taken);
        } else {
            taken.run();
        }
    }

    @Override
    public void onUpdate(Update update) {}

    @Override
    public void onEnter(Neighbour neighbour) {}

    @Override
    public void onLeave(Neighbour neighbour) {}
}
