package io.kith.tracker;

import static io.kith.tracker.Trackers.FIRST;
import static io.kith.tracker.Trackers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Proximity;
import io.kith.service.testing.TestService;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** In each test the second replica owns the world, since a player reaches it first. The last test stops it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReplicasTest {
    private static DatabaseLine database;
    private static TestService second;

    private final String world = Trackers.world("anyone");
    private final String path = "/v1/worlds/" + world;
    private final RemoteAgent alice = RemoteAgent.join(second, world, "alice");
    private final RemoteAgent bob = RemoteAgent.join(FIRST, world, "bob");

    @BeforeAll
    static void startSecondReplica() throws IOException {
        database = new DatabaseLine();
        second = Trackers.start(Map.of("spring.datasource.url", database.url()));
    }

    @AfterAll
    static void stopSecondReplica() throws IOException {
        second.close();
        database.close();
    }

    @BeforeEach
    void meet() {
        eventually(() -> assertThat(alice.audience(bob) & bob.audience(alice)).isEqualTo(1));
    }

    @AfterEach
    void leave() {
        alice.close();
        bob.close();
    }

    @Test
    @Order(1)
    void streamsAndCallsThatReachAnotherReplicaGetToTheOwner() {
        assertThat(FIRST.rest().get(path + "/players/alice").ok())
                .isEqualTo(second.rest().get(path + "/players/alice").ok());
        assertThat(FIRST.rest().get("/actuator/prometheus").body())
                .contains("kith_tracker_proxied_streams{service=\"tracker\"} 1.0");
        IntStream.range(0, 50).forEach(x -> bob.at(10 * x, 0));
        eventually(() -> assertThat(alice.audience(bob)).isZero());

        FIRST.rest().delete(path + "/players/bob");

        second.rest().get(path + "/players/bob").problem(404);
        assertThat(bob.ending()).isEqualTo("REFUSAL_EJECTED");
        assertThat(bob.resume(FIRST).ending()).isEqualTo("REFUSAL_EJECTED");
    }

    @Test
    @Order(1)
    void groupsRightsAndTeleportsThatReachAnotherReplicaGetToTheOwner() {
        String social = Trackers.socialWorld();
        String base = "/v1/worlds/" + social;
        try (RemoteAgent carol = RemoteAgent.join(second, social, "carol");
                RemoteAgent dave = RemoteAgent.join(second, social, "dave")) {
            FIRST.rest().put(base + "/groups/party:1/members/carol");
            FIRST.rest().put(base + "/groups/party:1/members/dave");
            FIRST.rest().put(base + "/players/dave/rights", "{\"publish\": []}");
            FIRST.rest().post(base + "/players/dave/teleports", "{\"x\": 9000, \"y\": 0}");
            dave.at(9000, 0);

            eventually(() -> assertThat(carol.proximity(dave))
                    .extracting(Proximity::getAudience, Proximity::getBarred)
                    .containsExactly(0b0100, 0b1111));
        }
    }

    @Test
    @Order(2)
    void anOwnerCutOffFromTheDatabaseServesUntilItLearnsOfAHigherEpoch() throws IOException {
        long epoch = alice.welcome.getEpoch();
        ByteString salt = alice.contacts.get(bob.member()).getSalt();
        String ticket = Trackers.ticket(world, "carol");
        database.cut();

        assertThat(second.rest().delete(path + "/players/alice").problem(503)).contains("database");
        try (RemoteAgent carol = RemoteAgent.offer(second, ticket)) {
            eventually(() -> assertThat(carol.audience(alice)).isEqualTo(1));
        }
        // The first replica sees the lease run out, drops the stream that it was passing on, and takes the world.
        assertThat(bob.ending()).isEqualTo("UNAVAILABLE");
        bob.resume(FIRST);
        eventually(() -> assertThat(bob.welcome.getEpoch()).isGreaterThan(epoch));
        assertThat(alice.connected()).isTrue();

        database.mend();
        assertThat(alice.ending()).isEqualTo("UNAVAILABLE");
        alice.resume(second);
        eventually(() -> assertThat(alice.welcome.getEpoch()).isEqualTo(bob.welcome.getEpoch()));
        assertThat(alice.contacts.get(bob.member()).getSalt()).isEqualTo(salt);
    }

    @Test
    @Order(3)
    void aStoppingReplicaHandsOverItsWorldsAndTheirEjectionsAndRightsWithNoGap() {
        long epoch = alice.welcome.getEpoch();
        String revoked = Trackers.ticket(world, "mallory");
        second.rest().delete(path + "/players/mallory");
        second.rest().put(path + "/players/carol/rights", "{\"publish\": []}");
        int told = bob.history().size();

        second.close();
        assertThat(List.of(alice.ending(), bob.ending())).containsOnly("UNAVAILABLE");
        alice.resume(FIRST);
        bob.resume(FIRST);

        try (RemoteAgent carol = RemoteAgent.join(FIRST, world, "carol");
                RemoteAgent mallory = RemoteAgent.offer(FIRST, revoked)) {
            eventually(() ->
                    assertThat(alice.audience(carol) & bob.audience(carol)).isEqualTo(1));
            assertThat(bob.proximity(carol).getBarred()).isEqualTo(1);
            assertThat(mallory.ending()).isEqualTo("REFUSAL_EJECTED");
        }
        assertThat(bob.welcome.getEpoch()).isGreaterThan(epoch);
        assertThat(bob.history().stream().skip(told))
                .allMatch(message -> !message.getForgottenList().contains(alice.member())
                        && message.getProximitiesList().stream()
                                .noneMatch(change -> change.getMember() == alice.member()));
    }
}
