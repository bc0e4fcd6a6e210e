package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.Path;
import io.kith.simulator.network.Host;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A source whose uplink is too small for its listeners, and one player who could relay for it. */
class BlocksTest {
    private final Playground world = new Playground();
    private final Gamer relay = world.lender("relay", 2000).at(50);
    private final List<Gamer> listeners = world.listeners(10, 50);
    private final Gamer source = world.join("source", 512).at(0).streaming();

    @Test
    void aRelayThatHasBlockedASourceNeverCarriesItsStream() {
        world.blocks.put("relay", List.of("source"));
        List<InetSocketAddress> between = datagramsBetween(source, relay);

        world.advance(seconds(5));

        assertThat(between).isEmpty();
        assertThat(listeners).allMatch(listener -> !listener.paths().contains(Path.RELAYED) && listener.missed() == 0);
        assertThat(relay.paths()).containsOnly(Path.GATEWAY);
    }

    @Test
    void aNewBlockEndsALeaseBetweenThePair() {
        Gamer listener = relayedListener();

        world.blocks.put("source", List.of("relay"));

        assertTheyPart(source, relay, listener);
    }

    @Test
    void aNewBlockTakesAReceiverOffItsRelay() {
        Gamer listener = relayedListener();

        world.blocks.put(listener.name, List.of("relay"));

        assertTheyPart(listener, relay, listener);
    }

    @Test
    void aNewBlockOfTheSourceLeavesAReceiverOnTheGateway() {
        Gamer listener = relayedListener();

        world.blocks.put(listener.name, List.of("source"));

        assertTheyPart(listener, source, listener);
        assertThat(listener.paths()).containsOnly(Path.GATEWAY);
    }

    private Gamer relayedListener() {
        world.advance(seconds(4));
        world.forgetArrivals();
        world.advance(seconds(1));
        return listeners.stream()
                .filter(listener -> listener.paths().equals(Set.of(Path.RELAYED)))
                .findFirst()
                .orElseThrow();
    }

    private void assertTheyPart(Gamer one, Gamer other, Gamer listener) {
        world.advance(seconds(4));
        world.forgetArrivals();
        List<InetSocketAddress> between = datagramsBetween(one, other);

        world.advance(seconds(5));

        assertThat(between).isEmpty();
        assertThat(listener.paths()).doesNotContain(Path.RELAYED);
        assertThat(listener.arrivals).hasSizeBetween(49, 51);
    }

    private List<InetSocketAddress> datagramsBetween(Gamer one, Gamer other) {
        List<InetSocketAddress> destinations = new ArrayList<>();
        Set<Host> pair = Set.of(one.peer.host(), other.peer.host());
        world.network.setTap((from, to, datagram) -> {
            if (pair.contains(from) && pair.contains(to)) {
                destinations.add(to.address());
            }
            return true;
        });
        return destinations;
    }
}
