package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Relays that do their job badly, and receivers that only some relays can reach. */
class UnreliableRelaysTest {
    private final Playground world = new Playground();

    @Test
    void aRelayThatSlowlyFallsBehindIsLeft() {
        Gamer relay = world.lender("relay", 2000);
        List<Gamer> listeners = world.listeners(8, 50);
        world.join("source", 512).at(0).streaming();
        world.advance(seconds(3));
        assertThat(listeners).anyMatch(each -> each.paths().contains(Path.RELAYED));

        // Each datagram waits 20 ms longer than the last, so the stream never stalls.
        long[] delay = {0};
        relay.peer.host().onDatagram((from, datagram) -> {
            byte[] kept = datagram.clone();
            delay[0] += millis(20);
            world.network.clock().after(delay[0], () -> {
                relay.agent().receive(from, kept, kept.length, world.now());
                relay.peer.advance();
            });
        });
        world.advance(seconds(7));
        world.forgetArrivals();
        world.advance(seconds(2));

        assertThat(listeners)
                .allSatisfy(each -> assertThat(each.paths()).isNotEmpty().doesNotContain(Path.RELAYED));
    }

    @Test
    void aReceiverThatTheSourceCannotReachIsServedByARelayThatReachesBoth() {
        Gamer relay = world.lender("relay", 2000);
        Gamer source = world.join("source", 2000).at(0).streaming();
        Gamer receiver = world.join("receiver", 1000).at(50);
        world.partition(source, receiver);
        world.advance(seconds(5));
        world.forgetArrivals();
        world.advance(seconds(20));

        assertThat(receiver.paths()).containsExactly(Path.RELAYED);
        assertThat(receiver.missed()).isZero();
        assertThat(world.gatewayCopies).isZero();
        assertThat(relay.stats().lentBytes()).isGreaterThan(200_000);
    }

    @Test
    void aRelayThatCannotReachTheReceiverIsPassedOverForOneThatCan() {
        Gamer near = world.lender("near", 2000);
        Gamer other = world.lender("other", 2000);
        Gamer able = world.lender("able", 2000);
        Gamer source = world.join("source", 2000).at(0).streaming();
        Gamer receiver = world.join("receiver", 1000).at(50);
        List.of(source, near, other).forEach(each -> world.partition(each, receiver));
        world.advance(seconds(15));

        assertThat(receiver.missed()).isZero();
        assertThat(receiver.updates().get(receiver.updates().size() - 1).path()).isEqualTo(Path.RELAYED);
        assertThat(able.stats().lentBytes()).isPositive();
    }

    @Test
    void withNoGatewayAStreamThatDoesNotFitThinsEvenlyAndKeepsItsPaths() {
        List<Gamer> listeners = world.listeners(10, 50);
        Gamer source = world.join("source", 512).at(0).streaming();
        world.advance(seconds(2));
        world.platform.gatewayHost().powerOff();
        world.advance(seconds(30));
        world.forgetArrivals();
        world.advance(seconds(10));

        // 512 kbit/s holds five copies of 1,085 bytes ten times a second.
        assertThat(source.agent().outbox().sentShare()).isEqualTo(0.5);
        assertThat(listeners).allSatisfy(each -> {
            assertThat(each.updates()).hasSizeBetween(49, 51);
            assertThat(each.longestGap()).isLessThan(millis(300));
        });
    }
}
