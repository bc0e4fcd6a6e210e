package io.kith.simulator.platform;

import io.kith.agent.Neighbour;
import io.kith.agent.Path;
import io.kith.agent.PeerStats;
import io.kith.agent.Update;
import io.kith.agent.core.Agent;
import io.kith.agent.core.AgentSetup;
import io.kith.agent.core.Game;
import io.kith.agent.mesh.Contact;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.rpc.ToAgent;
import io.kith.simulator.network.Host;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A scripted player, who remembers all that it is told. */
final class Gamer implements Game {
    final String name;
    final VirtualPeer peer;
    final List<Arrival> arrivals = new ArrayList<>();
    final List<String> events = new ArrayList<>();
    final List<ToAgent> fromTracker = new ArrayList<>();
    boolean silent;
    int published;

    private final Playground world;

    record Arrival(Update update, long at) {}

    Gamer(Playground world, String name, Host host, Sharing sharing, AgentSetup setup) {
        this.world = world;
        this.name = name;
        this.peer = new VirtualPeer(world.platform, name, host, sharing, setup, this);
        peer.tapTracker(fromTracker::add);
    }

    /** What the update with this sequence number holds. */
    static byte[] payload(int sequence, int bytes) {
        return Arrays.copyOf(("secret " + sequence + ";").repeat(bytes).getBytes(StandardCharsets.US_ASCII), bytes);
    }

    Gamer at(double x) {
        peer.moveTo(x, 0, 0);
        return this;
    }

    /** Publishes 1,000 bytes of state ten times a second, from the time that it is welcomed. */
    Gamer streaming() {
        return streaming(Playground.STATE, 1000);
    }

    Gamer streaming(int channel, int bytes) {
        return streaming(channel, bytes, Playground.INTERVAL);
    }

    Gamer streaming(int channel, int bytes, long intervalNanos) {
        int[] sequence = {0};
        world.network.clock().every(intervalNanos, () -> {
            if (!silent && peer.session().welcome() != null) {
                peer.publish(channel, payload(sequence[0]++, bytes));
                published++;
            }
            return true;
        });
        return this;
    }

    Agent agent() {
        return peer.session().agent();
    }

    int member() {
        return peer.session().welcome().getMember();
    }

    Contact contact(Gamer other) {
        return agent().mesh().contact(other.member());
    }

    PeerStats stats() {
        return agent().stats(PeerStats.ServiceTraffic.NONE);
    }

    List<Update> updates() {
        return arrivals.stream().map(Arrival::update).toList();
    }

    List<Update> updates(Gamer from, String channel) {
        return updates().stream()
                .filter(update ->
                        update.from().equals(from.name) && update.channel().equals(channel))
                .toList();
    }

    List<Integer> sequences() {
        return updates().stream().map(Update::sequence).sorted().toList();
    }

    Set<Path> paths() {
        return updates().stream().map(Update::path).collect(Collectors.toSet());
    }

    /** Updates missing between the first that came and the last. */
    int missed() {
        List<Integer> sequences = sequences();
        return sequences.get(sequences.size() - 1) - sequences.get(0) + 1 - sequences.size();
    }

    /** The longest time with no update, from the first until now. */
    long longestGap() {
        long longest = world.now() - arrivals.get(arrivals.size() - 1).at();
        for (int i = 1; i < arrivals.size(); i++) {
            longest =
                    Math.max(longest, arrivals.get(i).at() - arrivals.get(i - 1).at());
        }
        return longest;
    }

    @Override
    public void onUpdate(Update update) {
        arrivals.add(new Arrival(update, world.now()));
    }

    @Override
    public void onEnter(Neighbour neighbour) {
        events.add(neighbour.player() + " entered " + neighbour.channel());
    }

    @Override
    public void onLeave(Neighbour neighbour) {
        events.add(neighbour.player() + " left " + neighbour.channel());
    }
}
