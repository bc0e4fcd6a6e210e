package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.Path;
import io.kith.ledger.crediting.Flow;
import io.kith.ledger.crediting.Pair;
import io.kith.ledger.crediting.Posting;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** One relay has room for one of two sources. The stranger has the better record with the world; the other, with the relay. */
class ReciprocityTest {
    private final Playground world = new Playground();

    @Test
    void aRelayServesTheBetterContributorFirst() {
        assertThat(relayedCopies())
                .satisfies(copies -> assertThat(copies.get("stranger")).isGreaterThan(2 * copies.get("friend")));
    }

    @Test
    void closenessMakesItServeAFriendWhoHasHelpedItInstead() {
        world.friendships.put(Set.of("relay", "friend"), 0.9);

        assertThat(relayedCopies())
                .satisfies(copies -> assertThat(copies.get("friend")).isGreaterThan(2 * copies.get("stranger")));
    }

    private Map<String, Long> relayedCopies() {
        contribute("stranger", "others", 7);
        contribute("others", "stranger", 3);
        contribute("friend", "relay", 3);
        contribute("others", "friend", 7);
        world.lender("relay", 900);
        // Each starts with a small lease, and then finds a crowd.
        world.listeners(7, 0);
        world.join("friend", 512).at(0).streaming();
        world.listeners(7, 5000);
        world.join("stranger", 512).at(5000).streaming();
        world.advance(seconds(10));
        world.listeners(7, 0);
        world.listeners(7, 5000);
        world.advance(seconds(30));
        world.forgetArrivals();
        world.advance(seconds(5));
        return Stream.of("friend", "stranger")
                .collect(Collectors.toMap(
                        name -> name,
                        name -> world.gamers.stream()
                                .flatMap(gamer -> gamer.updates().stream())
                                .filter(update -> update.from().equals(name) && update.path() == Path.RELAYED)
                                .count()));
    }

    private void contribute(String relay, String source, long gigabytes) {
        Posting posting = new Posting();
        posting.addFlow(new Pair(relay, source), Flow.attested(gigabytes << 30));
        world.platform.ledger().post(posting);
    }
}
