package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.Path;
import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.network.Host;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PrivacyTest {
    @Test
    void withNobodyNoAgentIsToldAnothersAddressOrSendsToIt() {
        Playground world = new Playground(Sharing.SHARING_NOBODY);
        Set<Host> spokenTo = new HashSet<>();
        world.network.setTap((from, to, datagram) -> {
            if (!from.equals(world.platform.gatewayHost())) {
                spokenTo.add(to);
            }
            return true;
        });
        world.lender("would-be relay", 2000);
        List<Gamer> listeners = world.listeners(8, 50);
        world.join("source", 512).at(0).streaming();

        world.advance(seconds(5));

        assertThat(spokenTo).containsExactly(world.platform.gatewayHost());
        assertThat(listeners)
                .allSatisfy(listener -> assertThat(listener.paths()).containsOnly(Path.GATEWAY));
        world.gamers.forEach(gamer -> assertNobodyIsTold(world, gamer));
    }

    @Test
    void aPlayerWhoOptsOutIsHiddenFromNeighboursAndRelaysAlike() {
        Playground world = new Playground();
        world.lender("relay", 2000);
        List<Gamer> listeners = world.listeners(10, 50);
        Gamer shy = world.join("shy", 1000, 2000, Sharing.SHARING_NOBODY).at(50);
        world.join("source", 512).at(0).streaming();

        world.advance(seconds(5));

        assertNobodyIsTold(world, shy);
        assertThat(shy.paths()).containsOnly(Path.GATEWAY);
        assertThat(listeners).anyMatch(listener -> listener.paths().contains(Path.RELAYED));
    }

    @Test
    void withFriendsOnlyFriendsGoDirect() {
        Playground world = new Playground(Sharing.SHARING_FRIENDS);
        world.friendships.put(Set.of("alice", "friend"), 0.0);
        world.join("alice", 1000).at(0).streaming();
        Gamer friend = world.join("friend", 1000).at(50);
        Gamer stranger = world.join("stranger", 1000).at(50);

        world.advance(seconds(3));

        assertThat(friend.paths()).contains(Path.DIRECT);
        assertThat(stranger.paths()).containsOnly(Path.GATEWAY);
        assertNobodyIsTold(world, stranger);
    }

    /** Looks for the address's bytes anywhere in what the tracker said, whatever the field. */
    private static void assertNobodyIsTold(Playground world, Gamer hidden) {
        String ip = new String(hidden.peer.host().address().getAddress().getAddress(), StandardCharsets.ISO_8859_1);
        for (Gamer other : world.gamers) {
            assertThat(other.fromTracker)
                    .isNotEmpty()
                    .noneMatch(message -> message.toByteString()
                            .toString(StandardCharsets.ISO_8859_1)
                            .contains(ip));
        }
    }
}
