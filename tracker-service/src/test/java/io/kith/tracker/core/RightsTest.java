package io.kith.tracker.core;

import static io.kith.tracker.core.Scene.area;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.ChannelNames;
import io.kith.protocol.rpc.Grant;
import io.kith.protocol.rpc.Proximity;
import io.kith.protocol.rpc.Rights;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.rpc.Terms;
import io.kith.protocol.rpc.ToAgent;
import io.kith.tracker.core.Scene.Agent;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RightsTest {
    private static final int STATE = 1;
    private static final int VOICE = 2;
    private static final ChannelNames ONLY_STATE =
            ChannelNames.newBuilder().addNames("state").build();
    private static final Grant SILENCED =
            Grant.newBuilder().setPublish(ONLY_STATE).build();
    private static final Grant DEAFENED =
            Grant.newBuilder().setListen(ONLY_STATE).build();

    private final Scene scene = new Scene();
    private final FakeGateway gateway = scene.gateway();

    RightsTest() {
        scene.declare(0, area("state", 100), area("voice", 10).setPersonal(true));
    }

    @Test
    void aTicketsRightsReachTheAgentItsContactsAndItsGateway() {
        Agent alice = scene.join("alice", Terms.newBuilder().setGrant(DEAFENED)).at(0, 0);
        Agent bob = scene.join("bob").at(1, 0);
        scene.advance(200);

        assertThat(alice.rights)
                .isEqualTo(Rights.newBuilder().setMayNotListen(VOICE).build());
        assertThat(gateway.rights).isEqualTo(Map.of(alice.member(), alice.rights));
        assertThat(bob.proximity(alice).getDeaf()).isEqualTo(VOICE);
        assertThat(bob.proximity(alice).getBarred()).isZero();
        assertThat(alice.proximity(bob).getBarred()).isEqualTo(VOICE);
    }

    @Test
    void aSilencedPlayerIsBarredAtOnceByAllWhoKnowItHoweverFarAwayAndStaysSoWhenItJoinsAgain() {
        Agent alice = scene.join("alice").at(0, 0);
        Agent bob = scene.join("bob").at(1, 0).at(1e6, 0);
        scene.advance(200);

        scene.core.setGrant(Scene.WORLD, "alice", SILENCED, scene.now);
        gateway.answer();

        assertThat(bob.proximity(alice).getBarred()).isEqualTo(VOICE);
        assertThat(gateway.rights.get(alice.member()).getMayNotPublish()).isEqualTo(VOICE);
        assertThat(scene.join("alice").rights.getMayNotPublish()).isEqualTo(VOICE);
    }

    @Test
    void theBackendOverridesOnlyTheListsThatItGives() {
        Agent alice = scene.join("alice", Terms.newBuilder().setGrant(DEAFENED));

        scene.core.setGrant(Scene.WORLD, "alice", SILENCED, scene.now);
        assertThat(alice.rights)
                .isEqualTo(Rights.newBuilder()
                        .setMayNotPublish(VOICE)
                        .setMayNotListen(VOICE)
                        .build());
        scene.core.setGrant(Scene.WORLD, "alice", Grant.getDefaultInstance(), scene.now);
        assertThat(alice.rights)
                .isEqualTo(Rights.newBuilder().setMayNotListen(VOICE).build());
    }

    @Test
    void rightsFollowNamesWhenChannelsChangeAndOutlastTheTracker() {
        Agent alice = scene.join("alice", Terms.newBuilder().setGrant(SILENCED));

        scene.declare(0, area("admin", 100), area("state", 100));
        assertThat(alice.rights.getMayNotPublish()).isEqualTo(1);
        scene.restartTracker();
        assertThat(alice.resume().rights.getMayNotPublish()).isEqualTo(1);
    }

    @Test
    void aBarThatWasLiftedWhileAStreamWasDownIsLiftedOnResuming() {
        Agent alice = scene.join("alice").at(0, 0);
        Agent bob = scene.join("bob").at(1, 0);
        scene.core.setGrant(Scene.WORLD, "alice", SILENCED, scene.now);
        scene.advance(200);

        bob.disconnect();
        scene.core.setGrant(Scene.WORLD, "alice", Grant.getDefaultInstance(), scene.now);

        assertThat(bob.resume().proximity(alice).getBarred()).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"SHARING_ANYONE", "SHARING_FRIENDS", "SHARING_NOBODY"})
    void aBlockedPairAreNeverToldThatTheyMayHearEachOtherOnAPersonalChannel(Sharing sharing) {
        scene.circle("alice", List.of(), List.of("bob"));
        Agent alice = scene.join("alice", sharing).at(0, 0);
        Agent bob = scene.join("bob", sharing).at(1, 0);
        Agent carol = scene.join("carol", sharing).at(2, 0);
        scene.advance(200);

        for (List<Agent> pair : List.of(List.of(alice, bob), List.of(bob, alice))) {
            assertThat(pair.get(0).messages)
                    .flatExtracting(ToAgent::getProximitiesList)
                    .filteredOn(
                            proximity -> proximity.getMember() == pair.get(1).member())
                    .singleElement()
                    .extracting(Proximity::getAudience, Proximity::getDeaf, Proximity::getBarred)
                    .containsExactly(STATE | VOICE, VOICE, VOICE);
        }
        assertThat(carol.proximity(alice).getDeaf() | carol.proximity(alice).getBarred())
                .isZero();
    }

    @Test
    void aNewTrackerDoesNotInterruptAConversationWhileItLearnsTheBlocks() {
        Agent alice = scene.join("alice").at(0, 0);
        Agent bob = scene.join("bob").at(1, 0);
        scene.advance(200);

        scene.socialGraphUp = false;
        scene.restartTracker();
        alice.resume().at(0, 0);
        bob.resume().at(1, 0);
        scene.advance(15_000);

        assertThat(alice.audience(bob)).isEqualTo(STATE | VOICE);
        assertThat(alice.proximity(bob).getDeaf() | alice.proximity(bob).getBarred())
                .isZero();
    }

    @Test
    void aGrantThatChangesNoRightSendsNothing() {
        Agent alice = scene.join("alice", Terms.newBuilder().setGrant(SILENCED)).at(0, 0);
        Agent bob = scene.join("bob").at(1, 0);
        scene.advance(200);
        scene.agents.forEach(agent -> agent.messages.clear());

        scene.core.setGrant(Scene.WORLD, "alice", SILENCED, scene.now);
        scene.advance(1000);

        assertThat(alice.messages).isEmpty();
        assertThat(bob.messages).isEmpty();
    }
}
