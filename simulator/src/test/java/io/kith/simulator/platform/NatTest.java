package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.Path;
import io.kith.agent.Transport;
import io.kith.protocol.link.AddressKind;
import io.kith.simulator.network.Families;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Nat;
import io.kith.simulator.network.Router;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The twins of the drills {@code nat-matrix} and {@code small-mtu}. */
class NatTest {
    private final Playground world = new Playground();

    @ParameterizedTest
    @CsvSource(nullValues = "open", textBlock = """
            open,          open,          DIRECT
            open,          HOME,          DIRECT
            open,          SYMMETRIC,     DIRECT
            open,          TRACKS_STRAYS, DIRECT
            open,          BLOCKS_UDP,    GATEWAY
            HOME,          HOME,          DIRECT
            HOME,          TRACKS_STRAYS, DIRECT
            HOME,          SYMMETRIC,     GATEWAY
            HOME,          BLOCKS_UDP,    GATEWAY
            TRACKS_STRAYS, TRACKS_STRAYS, DIRECT
            SYMMETRIC,     SYMMETRIC,     GATEWAY
            SYMMETRIC,     BLOCKS_UDP,    GATEWAY
            BLOCKS_UDP,    BLOCKS_UDP,    GATEWAY
            """)
    void everyPairHearsEachOtherAndIsDirectWithinASecondIfItCanBe(Nat first, Nat second, Path path) {
        Gamer alice = join("alice", behind(first), Families.IPV4);
        world.advance(seconds(2));
        Gamer bob = join("bob", behind(second), Families.IPV4);
        // The second counts from the moment that Bob is first in the world.
        world.advance(millis(path == Path.DIRECT ? 1000 : 1500));

        expectOnly(path, seconds(40), alice, bob);
    }

    @Test
    void twoBehindOneRouterWithNoHairpinningMeetOnTheirLan() {
        Router router = behind(Nat.HOME);
        Gamer alice = join("alice", router, Families.IPV4);
        Gamer bob = join("bob", router, Families.IPV4);
        world.advance(seconds(1));

        expectOnly(Path.DIRECT, seconds(5), alice, bob);
    }

    @Test
    void thirtyBehindOneAddressAllReachAPlayerOutside() {
        Router router = behind(Nat.HOME);
        List<Gamer> cafe = IntStream.range(0, 30)
                .mapToObj(i -> join("guest " + i, router, Families.IPV4))
                .toList();
        Gamer outsider = join("outsider", behind(Nat.HOME), Families.IPV4);
        world.advance(seconds(1));
        world.forgetArrivals();
        world.advance(seconds(1));

        assertThat(outsider.updates()).hasSize(300);
        assertThat(cafe).allSatisfy(guest -> assertThat(guest.updates()).hasSize(300));
        assertThat(world.gatewayCopies).isZero();
    }

    @ParameterizedTest
    @CsvSource({"IPV6, IPV4, GATEWAY", "IPV6, IPV6, DIRECT", "IPV6, BOTH, DIRECT", "IPV4, BOTH, DIRECT"})
    void anyTwoFamiliesMeet(Families first, Families second, Path path) {
        world.platform.addIpv6();
        Gamer alice = join("alice", behind(Nat.HOME), first);
        Gamer bob = join("bob", behind(Nat.HOME), second);
        world.advance(seconds(1));

        expectOnly(path, seconds(5), alice, bob);
        assertThat(alice.agent().transport()).isEqualTo(Transport.UDP);
    }

    @Test
    void anIpv6OnlyPlayerFindsAGatewayByNameThatWasRegisteredWithIpv4Alone() {
        world.platform.nameGateway("gateway.example:7083");
        Gamer alice = join("alice", null, Families.IPV6);
        world.advance(millis(500));

        assertThat(alice.agent().transport()).isEqualTo(Transport.UDP);
    }

    @Test
    void ofTwoAddressesThatBothAnswerTheLanIsKeptForGood() {
        world.platform.addIpv6();
        Router router = behind(Nat.HOME);
        Gamer alice = join("alice", router, Families.BOTH);
        Gamer bob = join("bob", router, Families.BOTH);
        world.advance(seconds(1));

        Set<InetSocketAddress> used = new HashSet<>();
        for (int i = 0; i < 600; i++) {
            used.add(alice.contact(bob).connection().path().address());
            world.advance(millis(100));
        }

        assertThat(used).singleElement().extracting(AddressKind::of).isEqualTo(AddressKind.PRIVATE);
    }

    @Test
    void aSilentPairKeepsItsMappings() {
        Gamer alice = join("alice", behind(Nat.HOME), Families.IPV4);
        Gamer bob = join("bob", behind(Nat.HOME), Families.IPV4);
        world.advance(seconds(2));
        alice.silent = true;
        bob.silent = true;
        world.advance(seconds(120));
        alice.silent = false;
        bob.silent = false;
        world.advance(millis(200));

        expectOnly(Path.DIRECT, seconds(2), alice, bob);
    }

    @Test
    void aPairThatCouldNotBePunchedIsTriedAgainEverMoreRarely() {
        Router strict = behind(Nat.SYMMETRIC);
        Gamer alice = join("alice", behind(Nat.HOME), Families.IPV4);
        join("bob", strict, Families.IPV4);
        List<Long> probes = new ArrayList<>();
        alice.peer.host().onSend(to -> {
            if (to.getAddress().equals(strict.address())) {
                probes.add(world.now());
            }
        });
        world.advance(seconds(100));

        // Four tries a round, after pauses of 5, 10, 20 and 40 s.
        assertThat(probes).hasSize(5 * 4);
    }

    @Test
    void aReceiverLeavesAPathThatDropsFullDatagramsUntilItIsMended() {
        Gamer source = world.join("source", 1000).at(0).streaming();
        Gamer receiver = world.join("receiver", 1000).at(1);
        world.network.setPathMtu(source.peer.host(), receiver.peer.host(), 576);
        world.advance(seconds(2));
        assertThat(receiver.longestGap()).isLessThanOrEqualTo(seconds(1));

        expectOnly(Path.GATEWAY, seconds(30), receiver);

        world.network.setPathMtu(source.peer.host(), receiver.peer.host(), 1500);
        world.advance(seconds(30));
        expectOnly(Path.DIRECT, seconds(2), receiver);
    }

    private Router behind(Nat nat) {
        return nat == null ? null : world.network.addRouter(nat);
    }

    private Gamer join(String name, Router router, Families families) {
        Host host = world.network.addHost(world.gamers.size(), 125_000).moveTo(router, families);
        return world.join(name, host).at(0).streaming(Playground.STATE, 100);
    }

    private void expectOnly(Path path, long nanos, Gamer... receivers) {
        world.forgetArrivals();
        world.advance(nanos);
        for (Gamer receiver : receivers) {
            assertThat(receiver.paths()).as(receiver.name).containsExactly(path);
            assertThat(receiver.updates()).as(receiver.name).hasSize((int) (nanos / Playground.INTERVAL));
        }
    }
}
