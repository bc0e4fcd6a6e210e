package io.kith.tracker.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.Sharing;
import io.kith.tracker.core.Scene.Agent;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AddressesTest {
    @Property(tries = 200, seed = "1")
    void anAddressGoesOnlyWhereTheWorldBothPlayersAndTheirCirclesAllow(
            @ForAll Mode world,
            @ForAll Mode first,
            @ForAll Mode second,
            @ForAll boolean friends,
            @ForAll boolean blocked) {
        Scene scene = new Scene(world.sharing, 100);
        scene.gateway();
        scene.circle(
                "alice",
                friends ? List.of("zoe", "bob", "adam") : List.of("zoe"),
                blocked ? List.of("bob") : List.of());
        scene.circle("bob", friends ? List.of("alice") : List.of(), List.of());
        Agent alice = scene.join("alice", first.sharing).at(0, 0);
        Agent bob = scene.join("bob", second.sharing).at(1, 0).lend(1000);
        scene.advance(200);

        Set<Mode> modes = new HashSet<>(List.of(world, first, second));
        boolean allowed = !blocked && !modes.contains(Mode.NOBODY) && (friends || !modes.contains(Mode.FRIENDS));
        assertThat(alice.addressesOf(bob)).isEqualTo(allowed ? List.of(FakeGateway.address(bob.member())) : List.of());
        assertThat(alice.askForOffers(1).contains(bob.member())).isEqualTo(allowed);
        assertThat(everToldAnAddress(alice)).isEqualTo(allowed);
        assertThat(everToldAnAddress(bob)).isEqualTo(allowed);
        assertThat(alice.audience(bob)).isEqualTo(1);
    }

    @Test
    void aNewcomerGetsAndGivesNoAddressUntilTheSocialGraphAnswers() {
        Scene scene = new Scene();
        scene.gateway();
        Agent alice = scene.join("alice").at(0, 0);
        Agent bob = scene.join("bob").at(1, 0);
        scene.advance(200);
        scene.socialGraphUp = false;
        Agent carol = scene.join("carol").at(2, 0);

        scene.advance(30_000);
        assertThat(alice.addressesOf(bob)).hasSize(1);
        assertThat(alice.addressesOf(carol)).isEmpty();
        assertThat(everToldAnAddress(carol)).isFalse();

        scene.socialGraphUp = true;
        scene.advance(1100);
        assertThat(carol.addressesOf(alice)).hasSize(1);
    }

    @Test
    void aNewBlockWithdrawsAddressesBothWaysWithinSeconds() {
        Scene scene = new Scene();
        scene.gateway();
        Agent alice = scene.join("alice").at(0, 0);
        Agent bob = scene.join("bob").at(1, 0);
        scene.advance(200);
        assertThat(alice.addressesOf(bob)).hasSize(1);

        scene.circle("bob", List.of(), List.of("alice"));
        scene.advance(3100);

        assertThat(alice.addressesOf(bob)).isEmpty();
        assertThat(bob.addressesOf(alice)).isEmpty();
    }

    @Test
    void aWorldThatTightensItsModeWithdrawsAddressesAtOnce() {
        Scene scene = new Scene();
        scene.gateway();
        Agent alice = scene.join("alice").at(0, 0);
        Agent bob = scene.join("bob").at(1, 0);
        scene.advance(200);

        scene.core.putWorld(new WorldSpec(Scene.WORLD, Sharing.SHARING_FRIENDS, Scene.channels(100)), scene.now);

        assertThat(everToldAnAddress(alice)).isTrue();
        assertThat(alice.addressesOf(bob)).isEmpty();
    }

    enum Mode {
        ANYONE(Sharing.SHARING_ANYONE),
        FRIENDS(Sharing.SHARING_FRIENDS),
        NOBODY(Sharing.SHARING_NOBODY);

        final Sharing sharing;

        Mode(Sharing sharing) {
            this.sharing = sharing;
        }
    }

    private static boolean everToldAnAddress(Agent agent) {
        return agent.messages.stream()
                .anyMatch(
                        message -> message.toBuilder().clearGateway().toString().contains("addresses"));
    }
}
