package io.kith.tracker.core;

import static io.kith.tracker.core.Scene.area;
import static io.kith.tracker.core.Scene.group;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.Proximity;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.Terms;
import io.kith.protocol.rpc.ToAgent;
import io.kith.tracker.core.Scene.Agent;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ObserversTest {
    private static final int ALL = 3;
    private static final Terms.Builder OBSERVER = Terms.newBuilder().setObserverRadius(1000);

    private final Scene scene = new Scene();

    ObserversTest() {
        scene.declare(10, area("voice", 10).setPersonal(true), group("party"));
        scene.gateway();
    }

    @Test
    void anObserverGetsEveryStreamWithinItsOwnRadiusWhateverTheBlocks() {
        scene.circle("alice", List.of(), List.of("eye"));
        Agent alice = scene.join("alice").at(990, 0);
        Agent far = scene.join("far").at(1010, 0);
        Agent eye = scene.join("eye", OBSERVER).at(0, 0);
        scene.advance(300);

        assertThat(alice.proximity(eye))
                .extracting(Proximity::getAudience, Proximity::getDeaf, Proximity::getBarred, Proximity::getHidden)
                .containsExactly(ALL, 0, ALL, true);
        assertThat(eye.proximity(alice).getBarred()).isZero();
        assertThat(eye.rights.getMayNotPublish()).isEqualTo(ALL);
        assertThat(far.knows(eye)).isFalse();
        eye.at(-5000, 0);
        scene.advance(300);
        assertThat(alice.audience(eye)).isZero();
        assertThat(alice.proximity(eye).getHidden()).isTrue();
    }

    @Test
    void theStudiosServersShareNoAddressAndNeverRelay() {
        Agent alice = scene.join("alice").at(0, 0).lend(1000);
        Agent eye = scene.join("eye", OBSERVER).at(0, 0).lend(1000);
        Agent guard = scene.join("guard", Terms.newBuilder().setServer(true))
                .at(1e6, 0)
                .at(1, 0)
                .lend(1000);
        scene.advance(300);

        assertThat(guard.audience(alice)).isEqualTo(1);
        assertThat(alice.proximity(guard).getHidden()).isFalse();
        assertThat(alice.askForOffers(1)).isEmpty();
        for (Agent server : List.of(eye, guard)) {
            assertThat(alice.addressesOf(server)).isEmpty();
            assertThat(server.addressesOf(alice)).isEmpty();
        }
    }

    @Test
    void anObserverStaysHiddenAndMissesNothingWhenTheTrackerChanges() {
        Agent alice = scene.join("alice").at(500, 0);
        Agent eye = scene.join("eye", OBSERVER).at(0, 0);
        scene.advance(300);

        scene.restartTracker();
        alice.resume().at(500, 0);
        eye.resume().at(0, 0);
        scene.advance(1000);

        assertThat(alice.messages)
                .flatExtracting(ToAgent::getProximitiesList)
                .isNotEmpty()
                .allMatch(proximity -> proximity.getHidden() && proximity.getAudience() == ALL);
    }

    @Test
    void inACrowdAnObserverTakesThePlaceOfTheFarthestReceiver() {
        for (int i = 0; i < 260; i++) {
            scene.join("player " + i).at(i / 100.0, 0);
        }
        Agent eye = scene.join("eye", OBSERVER).at(0, 0);
        scene.advance(4000);

        assertThat(scene.agents.subList(0, 260))
                .allMatch(agent -> agent.audience(eye) == ALL && agent.receivers() == 256);
    }

    @Test
    void aWorldTakes32Observers() {
        IntStream.range(0, 33).forEach(n -> scene.join("eye " + n, OBSERVER));

        assertThat(scene.agents.get(31).ended).isNull();
        assertThat(scene.agents.get(32).ended).isEqualTo(Refusal.REFUSAL_WORLD_FULL);
    }
}
