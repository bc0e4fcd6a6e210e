package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FailuresTest {
    private final Playground world = new Playground();
    private Gamer relay;
    private Gamer source;
    private List<Gamer> listeners;

    @BeforeEach
    void aSourceLeansOnOneRelay() {
        relay = world.lender("relay", 2000);
        listeners = world.listeners(10, 50);
        source = world.join("source", 512).at(0).streaming();
        world.advance(seconds(3));
        world.forgetArrivals();
        world.advance(seconds(1));
        assertThat(listeners)
                .filteredOn(listener -> listener.paths().contains(Path.RELAYED))
                .hasSizeGreaterThan(5);
    }

    @Test
    void aRelayThatLeavesCausesNoGap() {
        relay.peer.leave();
        world.advance(seconds(3));

        assertThat(relay.peer.session().isGone()).isTrue();
        assertThat(listeners).allMatch(listener -> listener.missed() == 0 && listener.longestGap() < millis(200));
    }

    @Test
    void aCrashedRelaysReceiversAreBackWithinASecond() {
        relay.peer.crash();
        world.advance(seconds(3));

        assertThat(listeners).allMatch(listener -> listener.longestGap() <= seconds(1));
    }

    @Test
    void aRelayThatDropsEverythingIsLeftWithinASecondAndNotAskedAgain() {
        dropFromRelay(() -> true);
        world.advance(seconds(2));
        assertThat(listeners).allMatch(listener -> listener.longestGap() <= seconds(1));
        world.forgetArrivals();

        world.advance(seconds(30));

        assertThat(listeners)
                .allMatch(
                        listener -> listener.missed() == 0 && listener.updates().size() >= 299);
    }

    @Test
    void aRelayThatDropsEveryOtherRoundIsLeftToo() {
        dropFromRelay(() -> world.now() / Playground.INTERVAL % 2 == 0);
        world.advance(seconds(7));
        world.forgetArrivals();

        world.advance(seconds(5));

        assertThat(listeners).allMatch(listener -> listener.missed() == 0);
    }

    @Test
    void aDirectPathThatPassesOnlySmallDatagramsIsLeftForGood() {
        Gamer behindSmallMtu = listeners.stream()
                .filter(listener -> listener.paths().contains(Path.DIRECT))
                .findFirst()
                .orElseThrow();
        world.network.setTap((from, to, datagram) ->
                !from.equals(source.peer.host()) || !to.equals(behindSmallMtu.peer.host()) || datagram.length < 600);
        world.advance(seconds(2));
        assertThat(behindSmallMtu.longestGap()).isLessThanOrEqualTo(seconds(1));
        world.forgetArrivals();

        world.advance(seconds(60));

        assertThat(behindSmallMtu.missed()).isZero();
        assertThat(behindSmallMtu.paths()).doesNotContain(Path.DIRECT);
    }

    @Test
    void receiptsWaitOutAnOutageAndCountOnce() {
        world.platform.setRecordsDown(true);
        world.advance(seconds(70));
        source.silent = true;
        assertThat(listeners).allMatch(listener -> listener.missed() == 0);
        assertThat(world.platform.ledger().balance("relay").givenBytes()).isZero();

        world.platform.setRecordsDown(false);
        world.advance(seconds(60));

        assertThat(world.platform.ledger().balance("relay").givenBytes())
                .isEqualTo(relay.stats().lentBytes());
    }

    @Test
    void streamsGoOnThroughATrackersRestartAndNewNeighboursAreFoundAfterIt() {
        world.platform.restartTracker();
        world.advance(seconds(2));
        world.gamers.forEach(gamer -> gamer.peer.reconnect());
        world.advance(seconds(100));
        Gamer newcomer = world.join("newcomer", 1000).at(20);
        world.advance(seconds(2));

        assertThat(listeners).allMatch(listener -> listener.missed() == 0 && listener.longestGap() < millis(200));
        assertThat(newcomer.updates()).hasSizeGreaterThan(10);
    }

    @Test
    void directAndRelayedStreamsOutliveTheGateway() {
        world.platform.gatewayHost().powerOff();
        world.advance(seconds(30));

        assertThat(listeners).allMatch(listener -> listener.missed() == 0 && listener.longestGap() < millis(200));
    }

    private void dropFromRelay(BooleanSupplier when) {
        world.network.setTap((from, to, datagram) ->
                !from.equals(relay.peer.host()) || datagram.length < 1000 || !when.getAsBoolean());
    }
}
