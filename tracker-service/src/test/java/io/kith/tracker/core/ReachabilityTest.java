package io.kith.tracker.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.Endpoints;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.Located;
import io.kith.protocol.rpc.OwnAddresses;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.Seat;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.tracker.core.Scene.Agent;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReachabilityTest {
    private final Scene scene = new Scene();
    private final FakeGateway gateway = scene.gateway();

    @Test
    void anAgentLearnsItsGatewaysNameAndTlsAddress() {
        ServiceAddress tls =
                ServiceAddress.newBuilder().setTarget("gateway.example:443").build();
        gateway.registration.setHost("gateway.example:7777").setTls(tls);
        gateway.register();

        Agent alice = seenAt("alice", "192.0.2.1:1");

        assertThat(alice.gateway.getHost()).isEqualTo("gateway.example:7777");
        assertThat(alice.gateway.getTls()).isEqualTo(tls);
    }

    @Test
    void aPrivateAddressIsToldBehindOneRouterAndWithdrawnFromWhoeverLeavesIt() {
        Agent alice = seenAt("alice", "192.0.2.1:1");
        Agent sister = seenAt("sister", "192.0.2.1:2");
        Agent stranger = seenAt("stranger", "192.0.2.9:1");

        offer(alice, "10.0.0.2:5", "127.0.0.1:5", "203.0.113.1:5");

        assertThat(sister.addressesOf(alice)).isEqualTo(endpoints("192.0.2.1:1", "10.0.0.2:5", "203.0.113.1:5"));
        assertThat(stranger.addressesOf(alice)).isEqualTo(endpoints("192.0.2.1:1", "203.0.113.1:5"));
        locate(
                sister,
                Located.newBuilder().setAddress(endpoints("198.51.100.1:2").get(0)));
        assertThat(sister.addressesOf(alice)).isEqualTo(stranger.addressesOf(alice));
    }

    @Test
    void offeredAddressesAreHiddenFromABlockedPlayerToo() {
        scene.circle("alice", List.of(), List.of("bob"));
        Agent alice = seenAt("alice", "192.0.2.1:1");
        Agent bob = seenAt("bob", "192.0.2.1:2");

        offer(alice, "10.0.0.2:5", "203.0.113.1:5");

        assertThat(bob.addressesOf(alice)).isEmpty();
    }

    @Test
    void aPlayerOverTlsHasNoAddressAndNoPartInRelayingUntilItsUdpIsBack() {
        Agent alice = seenAt("alice", "192.0.2.1:1").lend(1000);
        Agent bob = seenAt("bob", "192.0.2.2:1").lend(1000);
        offer(alice, "203.0.113.1:5");

        locate(alice, Located.newBuilder().setOverTls(true));

        assertThat(bob.addressesOf(alice)).isEmpty();
        assertThat(bob.askForOffers(1)).isEmpty();
        assertThat(alice.askForOffers(1)).isEmpty();
        locate(alice, Located.newBuilder().setAddress(endpoints("192.0.2.1:1").get(0)));
        assertThat(bob.addressesOf(alice)).hasSize(2);
        assertThat(bob.askForOffers(1)).containsExactly(alice.member());
    }

    @Test
    void aPlayerWhoKeepsChangingItsAddressesIsAnnouncedOnceInTwoSecondsAndTheLastChangeStands() {
        Agent alice = seenAt("alice", "192.0.2.1:1");
        Agent bob = seenAt("bob", "192.0.2.2:1");
        bob.messages.clear();

        for (int port = 1; port <= 100; port++) {
            offer(alice, "203.0.113.1:" + port);
            scene.advance(100);
        }
        scene.advance(2000);

        assertThat(bob.messages)
                .filteredOn(message -> message.getReachesCount() > 0)
                .hasSizeBetween(6, 11);
        assertThat(bob.addressesOf(alice)).isEqualTo(endpoints("192.0.2.1:1", "203.0.113.1:100"));
    }

    @Test
    void nineAddressesAreRefused() {
        Agent alice = seenAt("alice", "192.0.2.1:1");

        offer(alice, Collections.nCopies(9, "203.0.113.1:1").toArray(String[]::new));

        assertThat(alice.ended).isEqualTo(Refusal.REFUSAL_MALFORMED);
    }

    private Agent seenAt(String player, String address) {
        gateway.locates = false;
        Agent agent = scene.join(player).at(0, 0);
        scene.advance(200);
        locate(agent, Located.newBuilder().setAddress(endpoints(address).get(0)));
        return agent;
    }

    private void locate(Agent agent, Located.Builder located) {
        Seat.Builder seat = Seat.newBuilder().setWorld(Scene.WORLD).setMember(agent.member());
        gateway.say(FromGateway.newBuilder().addLocated(located.setSeat(seat)));
    }

    private static void offer(Agent agent, String... addresses) {
        agent.say(FromAgent.newBuilder()
                .setOwnAddresses(OwnAddresses.newBuilder().addAllAddresses(endpoints(addresses))));
    }

    private static List<Endpoint> endpoints(String... addresses) {
        return Stream.of(addresses)
                .map(address -> URI.create("//" + address))
                .map(uri -> Endpoints.of(new InetSocketAddress(uri.getHost(), uri.getPort())))
                .toList();
    }
}
