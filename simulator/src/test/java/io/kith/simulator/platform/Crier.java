package io.kith.simulator.platform;

import com.google.protobuf.ByteString;
import io.kith.agent.Broadcast;
import io.kith.agent.Neighbour;
import io.kith.agent.PeerStats;
import io.kith.agent.Update;
import io.kith.agent.core.AgentSetup;
import io.kith.agent.core.Game;
import io.kith.agent.mesh.Contact;
import io.kith.agent.relay.ByReciprocity;
import io.kith.agent.source.LeaseAhead;
import io.kith.protocol.rpc.Event;
import io.kith.protocol.rpc.GossipPost;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Topic;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A scripted player who sends events, and remembers each that it gets as "origin: text". */
final class Crier implements Game {
    final String name;
    final VirtualPeer peer;
    final List<String> heard = new ArrayList<>();
    /** What the tracker gave it to deliver. */
    final List<Event> fromTracker = new ArrayList<>();

    private final Playground world;

    Crier(Playground world, String name, int lendKbps, Sharing sharing) {
        this.world = world;
        this.name = name;
        AgentSetup setup = new AgentSetup(
                new FreeSuite(),
                new SplittableRandom(name.hashCode() + world.now()),
                AgentSetup.bytesPerSecond(4000),
                AgentSetup.bytesPerSecond(lendKbps),
                LeaseAhead::new,
                new ByReciprocity());
        this.peer = new VirtualPeer(world.platform, name, 0, sharing, setup, this);
        peer.tapTracker(message -> fromTracker.addAll(message.getGossip().getEventsList()));
    }

    /** Returns the event as it should be heard. */
    String cry(String text) {
        peer.session().broadcast(text.getBytes(StandardCharsets.UTF_8), world.now());
        peer.advance();
        return name + ": " + text;
    }

    /** Sends any bytes on all of its links. */
    void post(ByteString bytes) {
        for (Contact link : peer.session().gossip().linked()) {
            peer.session().agent().mesh().uplink().post(link, new Frame.Post(Topic.GOSSIP, bytes), world.now());
        }
        peer.advance();
    }

    void push(Event event) {
        post(GossipPost.newBuilder().setEvent(event).build().toByteString());
    }

    PeerStats stats() {
        return peer.session().agent().stats(PeerStats.ServiceTraffic.NONE);
    }

    @Override
    public void onBroadcast(Broadcast event) {
        heard.add(event.from() + ": " + new String(event.payload(), StandardCharsets.UTF_8));
    }

    @Override
    public void onUpdate(Update update) {}

    @Override
    public void onEnter(Neighbour neighbour) {}

    @Override
    public void onLeave(Neighbour neighbour) {}
}
