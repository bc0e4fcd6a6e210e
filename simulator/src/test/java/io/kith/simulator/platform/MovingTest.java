package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.Path;
import io.kith.agent.Transport;
import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.network.Families;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Nat;
import io.kith.simulator.network.Router;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The twin of the drill {@code rebinding}, and what happens when UDP comes and goes. */
class MovingTest {
    private final Playground world = new Playground();
    private final Router home = world.network.addRouter(Nat.HOME);

    enum Change {
        NEW_PORT,
        NEW_ADDRESS,
        NEW_NETWORK,
        NEW_FAMILY
    }

    static List<Arguments> cases() {
        return List.of(Change.values()).stream()
                .flatMap(change -> List.of(Sharing.SHARING_ANYONE, Sharing.SHARING_NOBODY).stream()
                        .flatMap(sharing ->
                                List.of(true, false).stream().map(listens -> Arguments.of(change, sharing, listens))))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aPlayerWhoOnlyListensOrOnlySpeaksIsBackWithinASecond(Change change, Sharing sharing, boolean listens) {
        world.platform.addIpv6();
        Gamer mover = join("mover", home, sharing);
        Gamer other = join("other", world.network.addRouter(Nat.HOME), sharing);
        Gamer receiver = listens ? mover : other;
        (listens ? other : mover).streaming();
        world.advance(seconds(3));
        int member = mover.member();

        // Each time at another point between two checks.
        for (int round = 0; round < 5; round++) {
            world.forgetArrivals();
            world.advance(millis(1110));
            switch (change) {
                case NEW_PORT -> home.rebind();
                case NEW_ADDRESS -> home.renumber();
                case NEW_NETWORK -> mover.peer.host().moveTo(world.network.addRouter(Nat.HOME), Families.IPV4);
                case NEW_FAMILY -> mover.peer.host().moveTo(null, round % 2 == 0 ? Families.IPV6 : Families.IPV4);
            }
            world.advance(seconds(8));
            assertThat(mover.agent().mesh().presence().moves()).isEqualTo(round + 1);
            assertThat(receiver.longestGap()).as("round " + round).isLessThanOrEqualTo(seconds(1));
        }

        assertThat(mover.member()).isEqualTo(member);
        assertThat(other.events).noneMatch(event -> event.contains("left"));
    }

    @Test
    void afterAMoveThePathIsDirectAgainAndTheTrackerIsHeardWithinTwoSeconds() {
        Gamer mover = join("mover", home, Sharing.SHARING_ANYONE);
        join("other", world.network.addRouter(Nat.HOME), Sharing.SHARING_ANYONE).streaming();
        world.advance(seconds(3));
        mover.peer.host().moveTo(world.network.addRouter(Nat.HOME), Families.IPV4);
        world.join("latecomer", 1000).at(0);
        world.advance(seconds(2));
        world.forgetArrivals();
        world.advance(seconds(1));

        assertThat(mover.events).contains("latecomer entered state");
        assertThat(mover.paths()).containsExactly(Path.DIRECT);
    }

    /** A ticket lasts a minute here. An agent is never given a calendar, so it has no clock that could be wrong. */
    @Test
    void aPlayerWhoMovesLongAfterItsTicketRanOutIsStillInTheMatch() {
        Gamer mover = join("mover", home, Sharing.SHARING_ANYONE);
        world.advance(seconds(300));
        int member = mover.member();
        home.renumber();
        world.join("other", 1000).at(0).streaming();
        world.advance(seconds(30));

        assertThat(mover.member()).isEqualTo(member);
        assertThat(mover.updates()).isNotEmpty();
    }

    @Test
    void aPlayerGoesOverToTlsWhenUdpIsBlockedAndBackWhenItIsNot() {
        Gamer player = join("player", home, Sharing.SHARING_ANYONE);
        world.join("other", 1000).at(0).streaming();
        world.advance(seconds(3));

        home.setNat(Nat.BLOCKS_UDP);
        world.advance(seconds(5));
        assertThat(player.agent().transport()).isEqualTo(Transport.TLS);
        assertThat(player.longestGap()).isLessThan(seconds(2));

        world.forgetArrivals();
        home.setNat(Nat.HOME);
        world.advance(seconds(20));
        assertThat(player.agent().transport()).isEqualTo(Transport.UDP);
        assertThat(player.missed()).isZero();
        assertThat(player.paths()).contains(Path.DIRECT);
    }

    @Test
    void aPlayerOnTlsDialsAgainWhenItMoves() {
        Gamer player = join("player", world.network.addRouter(Nat.BLOCKS_UDP), Sharing.SHARING_ANYONE);
        world.join("other", 1000).at(0).streaming();
        world.advance(seconds(10));

        player.peer.host().moveTo(world.network.addRouter(Nat.BLOCKS_UDP), Families.IPV4);
        world.advance(seconds(5));

        assertThat(player.longestGap()).isLessThan(seconds(1));
    }

    private Gamer join(String name, Router router, Sharing sharing) {
        Host host = world.network.addHost(world.gamers.size(), 125_000).moveTo(router, Families.IPV4);
        return world.join(name, host, 1000, 0, sharing).at(0);
    }
}
