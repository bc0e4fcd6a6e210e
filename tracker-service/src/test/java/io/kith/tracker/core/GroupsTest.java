package io.kith.tracker.core;

import static io.kith.tracker.core.Scene.area;
import static io.kith.tracker.core.Scene.group;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.ToAgent;
import io.kith.tracker.core.Scene.Agent;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GroupsTest {
    private static final int STATE = 1;
    private static final int PARTY = 2;
    private static final int GUILD = 4;

    private final Scene scene = new Scene();

    GroupsTest() {
        scene.declare(0, area("state", 100), group("party"), group("guild"));
    }

    @Test
    void eachKindOfGroupHasItsOwnChannelWhereverItsMembersAre() {
        scene.enrol("alice", "party:1", "guild:red");
        scene.enrol("bob", "party:1");
        scene.enrol("carol", "party:2", "guild:red");
        Agent alice = scene.join("alice").at(0, 0);
        Agent bob = scene.join("bob").at(1e6, 0);
        Agent carol = scene.join("carol").at(1, 0);
        Agent dave = scene.join("dave").at(2, 0);

        assertThat(alice.audience(bob)).isEqualTo(PARTY);
        assertThat(bob.audience(alice)).isEqualTo(PARTY);
        assertThat(alice.audience(carol)).isEqualTo(STATE | GUILD);
        assertThat(alice.audience(dave)).isEqualTo(STATE);
        assertThat(bob.knows(carol)).isFalse();
    }

    @Test
    void aGroupLastsWhileAPlayerIsOutOfTheWorldAndWhenItJoinsAgain() {
        Agent alice = inParty("alice").at(0, 0);
        Agent bob = inParty("bob").at(1, 0);

        bob.say(FromAgent.newBuilder().setAbsent(true));
        scene.advance(200_000);

        assertThat(alice.audience(bob)).isEqualTo(PARTY);
        assertThat(alice.audience(scene.join("bob"))).isEqualTo(PARTY);
    }

    @Test
    void aPlayerWhoIsTakenOutStopsReceivingAtOnceAndIsForgottenLater() {
        Agent alice = inParty("alice");
        Agent bob = inParty("bob");

        scene.enrol("bob");

        assertThat(alice.audience(bob)).isZero();
        assertThat(bob.audience(alice)).isZero();
        scene.advance(186_000);
        assertThat(alice.knows(bob)).isFalse();
    }

    @Test
    void aNewTrackerKeepsMatesTogetherWithNoGapAndPartsThoseWhoAreMatesNoLonger() {
        List<Agent> agents = List.of(inParty("alice"), inParty("bob"), inParty("carol"));
        Agent alice = agents.get(0);
        Agent bob = agents.get(1);
        ByteString salt = alice.saltWith(bob);
        alice.messages.clear();

        scene.restartTracker();
        scene.enrol("alice", "party:1");
        scene.enrol("bob", "party:1");
        agents.forEach(Agent::resume);
        scene.advance(15_000);

        assertThat(alice.saltWith(bob)).isEqualTo(salt);
        assertThat(alice.messages)
                .flatExtracting(ToAgent::getProximitiesList)
                .filteredOn(proximity -> proximity.getMember() == bob.member())
                .allMatch(proximity -> proximity.getAudience() == PARTY);
        assertThat(alice.audience(agents.get(2))).isZero();
    }

    @Test
    void aStreamHasAtMost256ReceiversAndAFreedPlaceIsFilled() {
        String[] guilds = IntStream.range(0, 257).mapToObj(n -> "guild:" + n).toArray(String[]::new);
        scene.enrol("alice", guilds);
        Agent alice = scene.join("alice");
        for (String guild : guilds) {
            scene.enrol("in " + guild, guild);
            scene.join("in " + guild);
        }
        assertThat(alice.receivers()).isEqualTo(256);

        scene.enrol("in guild:0");
        scene.advance(1100);

        assertThat(alice.receivers()).isEqualTo(256);
        assertThat(alice.audience(scene.agents.get(257))).isEqualTo(GUILD);
    }

    @Test
    void aDistantMateCanBeReachedThroughARelay() {
        scene.gateway();
        Agent alice = inParty("alice");
        Agent bob = inParty("bob");
        Agent relay = scene.join("relay").lend(1000);
        scene.advance(200);

        alice.askForOffers(1);
        alice.bridge(relay, bob);

        assertThat(relay.addressesOf(bob)).hasSize(1);
    }

    @Test
    void aWorldMayHaveGroupChannelsAlone() {
        scene.declare(0, group("party"));
        Agent alice = inParty("alice").at(0, 0);
        Agent bob = inParty("bob").at(0, 0);

        assertThat(alice.audience(bob)).isEqualTo(1);
        assertThat(alice.knows(scene.join("carol").at(0, 0))).isFalse();
    }

    private Agent inParty(String player) {
        scene.enrol(player, "party:1");
        return scene.join(player);
    }
}
