package io.kith.tracker.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.Seat;
import io.kith.protocol.rpc.Superseded;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.wire.Coordinate;
import io.kith.tracker.core.Scene.Agent;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GatewaysTest {
    private final Scene scene = new Scene();

    @Test
    void aPlayerWaitsForAGatewayAndCountsAsUnlocatedUntilOneHearsIt() {
        Agent alice = scene.join("alice");
        scene.advance(6000);
        assertThat(scene.core.inspector().censuses(scene.now).get(0).unlocated())
                .isEqualTo(1);

        FakeGateway gateway = scene.gateway();
        scene.advance(50);

        assertThat(alice.gateway.getSalt()).isEqualTo(gateway.salts.get(alice.member()));
        assertThat(scene.core.inspector().censuses(scene.now).get(0).unlocated())
                .isZero();
        assertThat(gateway.placements).isEmpty();
    }

    @Test
    void aGatewayThatRegistersAgainKeepsItsConnectionsAndOneThatLostASeatStartsAnother() {
        FakeGateway gateway = scene.gateway();
        Agent alice = scene.join("alice");
        scene.advance(50);
        ByteString salt = alice.gateway.getSalt();
        scene.gateway();

        gateway.register();
        scene.advance(50);
        assertThat(alice.gateway.getSalt()).isEqualTo(salt);

        gateway.salts.clear();
        gateway.say(FromGateway.newBuilder()
                .addLost(Seat.newBuilder().setWorld(Scene.WORLD).setMember(alice.member())));
        scene.advance(50);
        assertThat(alice.gateway.getSalt())
                .isEqualTo(gateway.salts.get(alice.member()))
                .isNotEqualTo(salt);
    }

    @Test
    void aWorldSpansGatewaysAndEachIsToldWhoSitsAtTheOther() {
        FakeGateway one = scene.gateway();
        FakeGateway two = scene.gateway();
        Agent alice = scene.join("alice");
        Agent bob = scene.join("bob");
        scene.advance(50);

        assertThat(one.placements).isEqualTo(Map.of(bob.member(), List.of(two.key())));
        assertThat(two.placements).isEqualTo(Map.of(alice.member(), List.of(one.key())));

        bob.say(FromAgent.newBuilder().setGoodbye(true));
        scene.advance(50);
        assertThat(one.placements.get(bob.member())).isEmpty();
    }

    @Test
    void aPlayerMovesToAMuchNearerGatewayOnlyIfThatHasRoom() {
        FakeGateway far = scene.gateway();
        Agent alice = scene.join("alice");
        FakeGateway near = scene.gateway();
        far.status.setCoordinate(new Coordinate(100, 0, 1, 0.1).pack());
        near.status.setCoordinate(new Coordinate(10, 0, 1, 0.1).pack());
        near.capacity = 0;
        alice.say(FromAgent.newBuilder().setCoordinate(new Coordinate(0, 0, 5, 0.2).pack()));

        scene.advance(40_000);
        assertThat(alice.gateway.getPublicKey()).isEqualTo(far.key());
        near.capacity = 1;
        scene.advance(30_000);
        assertThat(alice.gateway.getPublicKey()).isEqualTo(near.key());
    }

    @Test
    void aDrainingGatewayKeepsASeatUntilSecondsAfterTheNextHasHeardThePlayer() {
        FakeGateway old = scene.gateway();
        Agent alice = scene.join("alice");
        FakeGateway next = scene.gateway();
        scene.advance(1000);

        old.status.setDraining(true);
        scene.advance(2500);
        assertThat(alice.gateway.getPublicKey()).isEqualTo(next.key());
        assertThat(old.salts).containsKey(alice.member());
        assertThat(List.of(old, next))
                .allMatch(gateway -> gateway.placements.get(alice.member()).size() == 2);

        scene.advance(1000);
        assertThat(old.salts).isEmpty();
        assertThat(List.of(old, next))
                .allMatch(gateway -> gateway.placements.get(alice.member()).equals(List.of(next.key())));
    }

    @Test
    void theLastGatewayIsToldNotToWaitAndKeepsItsPlayers() {
        FakeGateway only = scene.gateway();
        Agent alice = scene.join("alice");
        only.status.setDraining(true);
        scene.advance(200);

        assertThat(only.nowhereToMove).isTrue();
        assertThat(only.salts).containsKey(alice.member());
    }

    @Test
    void aCrashedGatewaysPlayersAreAdmittedElsewhereAtOnce() {
        FakeGateway one = scene.gateway();
        FakeGateway two = scene.gateway();
        Agent alice = scene.join("alice");
        scene.join("bob");
        scene.advance(50);

        one.crash();
        scene.advance(50);

        assertThat(alice.gateway.getPublicKey()).isEqualTo(two.key());
        assertThat(two.placements.get(alice.member())).containsExactly(two.key());
    }

    @Test
    void aGatewayIsTakenForDeadAfterThreeSilentSecondsAndBackWhenItSpeaks() {
        FakeGateway one = scene.gateway();
        FakeGateway two = scene.gateway();
        Agent alice = scene.join("alice");
        scene.advance(50);

        one.silent = true;
        scene.advance(2900);
        assertThat(alice.gateway.getPublicKey()).isEqualTo(one.key());
        scene.advance(200);
        assertThat(alice.gateway.getPublicKey()).isEqualTo(two.key());
        one.silent = false;
        scene.advance(50);
        assertThat(scene.core.inspector().gateways()).isEqualTo(2);
    }

    @Test
    void aGatewayThatPromisesFrequentStatusesIsMissedInTimeToMoveItsPlayersWithinTwoSeconds() {
        FakeGateway one = scene.gateway();
        one.registration.setStatusIntervalMillis(200);
        one.register();
        Agent alice = scene.join("alice");
        scene.advance(50);
        FakeGateway two = scene.gateway();

        one.silent = true;
        scene.advance(1300);
        assertThat(alice.gateway.getPublicKey()).isEqualTo(one.key());
        scene.advance(200);
        assertThat(alice.gateway.getPublicKey()).isEqualTo(two.key());
    }

    @Test
    void aRefusedPlayerIsTriedAtAnotherGateway() {
        scene.gateway().refuses = true;
        FakeGateway willing = scene.gateway();
        Agent alice = scene.join("alice");
        scene.advance(100);

        assertThat(alice.gateway.getPublicKey()).isEqualTo(willing.key());
    }

    @Test
    void aNewOwnerFindsEachPlayersGatewayAndMovesNobody() {
        List<FakeGateway> gateways = List.of(scene.gateway(), scene.gateway(), scene.gateway());
        List<Agent> agents =
                IntStream.range(0, 9).mapToObj(i -> scene.join("p" + i)).toList();
        scene.advance(50);
        List<Map<Integer, ByteString>> seats =
                gateways.stream().map(gateway -> Map.copyOf(gateway.salts)).toList();
        agents.forEach(agent -> agent.messages.clear());

        scene.restartTracker();
        gateways.forEach(gateway -> gateway.placements.clear());
        gateways.forEach(FakeGateway::register);
        IntStream.of(8, 3, 4, 0, 7, 1, 2, 6, 5).forEach(i -> agents.get(i).resume());
        scene.advance(500);

        assertThat(gateways.stream().map(gateway -> gateway.salts)).containsExactlyElementsOf(seats);
        assertThat(agents).allMatch(agent -> agent.messages.stream().noneMatch(ToAgent::hasGateway));
        assertThat(gateways).allMatch(gateway -> gateway.placements.size() == 6);
    }

    @Test
    void aTrackerThatHearsOfAHigherEpochLetsGoAndReleasesNothing() {
        FakeGateway gateway = scene.gateway();
        Agent alice = scene.join("alice");
        scene.advance(50);

        gateway.say(FromGateway.newBuilder()
                .addSuperseded(Superseded.newBuilder().setWorld(Scene.WORLD).setEpoch(2)));
        scene.advance(70_000);

        assertThat(alice.ended).isEqualTo(Refusal.REFUSAL_UNSPECIFIED);
        assertThat(gateway.salts).containsKey(alice.member());
    }

    @Test
    void aDeletedWorldIsClosedAtItsGateways() {
        FakeGateway gateway = scene.gateway();
        scene.join("alice");
        scene.advance(50);
        assertThat(gateway.rules).hasSize(1);

        scene.core.deleteWorld(Scene.WORLD, scene.now);
        scene.advance(50);

        assertThat(gateway.rules).isEmpty();
    }
}
