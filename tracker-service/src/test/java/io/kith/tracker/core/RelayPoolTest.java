package io.kith.tracker.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.Limits;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.wire.Coordinate;
import io.kith.tracker.core.Scene.Agent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RelayPoolTest {
    private final Scene scene = new Scene();

    @Test
    void offersNameOthersWithEnoughToSpareEvenOutOfTheWorld() {
        Agent source = scene.join("source").lend(9000);
        Agent enough = scene.join("enough").lend(5000);
        scene.join("too little").lend(4999);
        scene.join("changed its mind").lend(9000).lend(0);
        scene.join("cut off").lend(9000).disconnect();
        scene.advance(100);

        assertThat(source.askForOffers(5000)).containsExactly(enough.member());
        assertThat(source.contacts).isEmpty();
    }

    @Test
    void tenOffersAreTheRichestAndTenTheClosest() {
        Agent source =
                scene.join("source").say(FromAgent.newBuilder().setCoordinate(new Coordinate(0, 0, 1, 0.1).pack()));
        // The more a lender has to spare, the farther away it is.
        List<Integer> lenders = IntStream.range(0, 50)
                .mapToObj(i -> scene.join("p" + i)
                        .lend(1000 + i)
                        .say(FromAgent.newBuilder().setCoordinate(new Coordinate(i, 0, 1, 0.1).pack()))
                        .member())
                .toList();
        scene.advance(100);

        assertThat(source.askForOffers(1))
                .hasSize(20)
                .containsAll(lenders.subList(0, 10))
                .containsAll(lenders.subList(40, 50));
    }

    @Test
    void theBaselineDrawsItsOffersUniformly() {
        scene.options = new TrackerOptions(scene.options.ledger(), scene.options.socialGraph(), 2, true);
        scene.restartTracker();
        Agent source = scene.join("source");
        IntStream.range(0, 10).forEach(i -> scene.join("p" + i).lend(1000 << i));

        Map<Integer, Integer> times = new HashMap<>();
        for (int i = 0; i < 500; i++) {
            scene.advance(300);
            source.askForOffers(1).forEach(member -> times.merge(member, 1, Integer::sum));
        }

        // Each is expected 100 times, with a standard deviation of 9.
        assertThat(times.values()).hasSize(10).allMatch(count -> count > 65 && count < 135);
    }

    @Test
    void aSourceThatAsksTooOftenIsAnsweredLater() {
        Agent source = scene.join("source");
        IntStream.range(0, 30).forEach(i -> source.askForOffers(1));
        assertThat(source.messages.stream().filter(ToAgent::hasOffers)).hasSize(4);

        scene.advance(1000);
        assertThat(source.messages.stream().filter(ToAgent::hasOffers)).hasSize(5);
    }

    @Test
    void aBridgeIntroducesAnOfferedRelayToTheSourceAndItsNeighboursForNinetySeconds() {
        scene.circle("blocker", List.of(), List.of("relay"));
        Agent source = scene.join("source").at(0, 0);
        Agent near = scene.join("near").at(110, 0);
        Agent blocker = scene.join("blocker").at(1, 0);
        Agent departed = scene.join("departed").at(1, 0).at(-900, 0);
        Agent relay = scene.join("relay").lend(9000);
        scene.advance(100);

        source.bridge(relay, near);
        assertThat(relay.contacts).as("before any offer").isEmpty();

        source.askForOffers(1);
        source.bridge(relay, near, blocker, departed, relay, source);
        assertThat(relay.contacts).containsOnlyKeys(source.member(), near.member());
        assertThat(near.saltWith(relay)).isEqualTo(relay.saltWith(near));

        scene.advance(80_000);
        source.bridge(relay);
        scene.advance(17000);
        assertThat(relay.contacts).containsOnlyKeys(source.member());
        scene.advance(80_000);
        assertThat(relay.contacts).isEmpty();
        assertThat(source.knows(relay)).isFalse();
    }

    @Test
    void aPlayerWithAllTheContactsItMayHoldStillMeetsANeighbour() {
        Agent relay = scene.join("relay").at(0, 0).lend(9000);
        List<Agent> sources = IntStream.range(0, Limits.CONTACTS + 5)
                .mapToObj(i -> scene.join("p" + i))
                .toList();
        scene.advance(100);
        for (Agent source : sources) {
            source.askForOffers(1);
            source.bridge(relay);
        }
        assertThat(relay.contacts).hasSize(2048);
        scene.advance(200);

        Agent neighbour = scene.join("neighbour").at(1, 0);

        assertThat(relay.audience(neighbour)).isEqualTo(1);
        assertThat(relay.contacts).hasSize(2048);
    }
}
