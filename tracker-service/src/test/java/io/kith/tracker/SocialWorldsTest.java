package io.kith.tracker;

import static io.kith.tracker.Trackers.FIRST;
import static io.kith.tracker.Trackers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.ChannelSpec;
import io.kith.service.testing.Rest;
import io.kith.tracker.worlds.Memberships;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SocialWorldsTest {
    private static final int STATE = 1;
    private static final int VOICE = 2;
    private static final int PARTY = 4;
    private static final int GUILD = 8;

    private final Rest rest = FIRST.rest();
    private final String world = Trackers.socialWorld();
    private final String path = "/v1/worlds/" + world;

    @Test
    void agentsAreToldTheChannelsAsDeclared() {
        try (RemoteAgent alice = RemoteAgent.join(FIRST, world, "alice")) {
            List<ChannelSpec> channels = alice.welcome.getChannelsList();

            assertThat(channels).extracting(ChannelSpec::getHoldMicros).containsExactly(500, 4000, 4000, 4000);
            assertThat(channels).extracting(ChannelSpec::getPersonal).containsExactly(false, true, false, false);
            assertThat(channels).extracting(ChannelSpec::getGroup).containsExactly(false, false, true, true);
            assertThat(channels.get(0).getBandDivisorsList()).containsExactly(3);
        }
    }

    @Test
    void membersAreSetBeforeOrAfterTheyJoinAndCanBeRead() {
        assertThat(rest.put(path + "/groups/party:1/members/alice").status()).isEqualTo(204);
        try (RemoteAgent alice = RemoteAgent.join(FIRST, world, "alice");
                RemoteAgent bob = RemoteAgent.join(FIRST, world, "bob")) {
            List.of("party:1/members/bob", "party:1/members/bob", "guild:a/members/bob", "guild:a/members/alice")
                    .forEach(member -> rest.put(path + "/groups/" + member));

            eventually(() -> assertThat(alice.audience(bob)).isEqualTo(STATE | VOICE | PARTY | GUILD));
            assertThat(rest.get(path + "/groups/party:1/members").body())
                    .isEqualTo("{\"members\":[\"alice\",\"bob\"]}");
            assertThat(rest.get(path + "/players/bob/groups").body())
                    .isEqualTo("{\"groups\":[\"guild:a\",\"party:1\"]}");
            rest.delete(path + "/groups/party:1/members/bob");
            eventually(() -> assertThat(alice.audience(bob)).isEqualTo(STATE | VOICE | GUILD));
            rest.delete(path + "/groups/guild:a");
            eventually(() -> assertThat(alice.audience(bob)).isEqualTo(STATE | VOICE));
            assertThat(rest.get(path + "/players/alice/groups").body()).isEqualTo("{\"groups\":[\"party:1\"]}");
        }
    }

    @Test
    void callsThatRaceForAPlayersLastGroupsDoNotPassTheLimit() {
        List<Rest.Answer> refused = IntStream.range(0, 20)
                .parallel()
                .mapToObj(n -> rest.put(path + "/groups/" + n + "/members/alice"))
                .filter(answer -> answer.status() != 204)
                .toList();

        assertThat(refused).hasSize(4).allMatch(answer -> answer.problem(409).contains("at most 16 groups"));
        assertThat(rest.get(path + "/players/alice/groups").ok().get("groups")).hasSize(16);
    }

    @Test
    void aGroupTakes256Members() {
        Memberships memberships = FIRST.running().bean(Memberships.class);
        IntStream.range(0, 256).forEach(n -> memberships.add(world, "guild:a", "player " + n));

        assertThat(rest.put(path + "/groups/guild:a/members/late").problem(409)).contains("at most 256 members");
        assertThat(rest.put(path + "/groups/guild:a/members/player%200").status())
                .isEqualTo(204);
    }

    @Test
    void aSilencedPlayerGainsNothingByJoiningAgainWithAnOldTicket() {
        String old = mint("{\"player\": \"mallory\", \"listen\": [\"state\", \"voice\", \"party\"]}");
        rest.put(path + "/players/mallory/rights", "{\"publish\": [\"state\"]}").ok();

        try (RemoteAgent bob = RemoteAgent.join(FIRST, world, "bob");
                RemoteAgent mallory = RemoteAgent.offer(FIRST, old)) {
            eventually(() -> assertThat(bob.proximity(mallory).getBarred()).isEqualTo(VOICE | PARTY | GUILD));
            assertThat(mallory.rights.getMayNotListen()).isEqualTo(GUILD);
            assertThat(rest.get(path + "/players/mallory/rights").body())
                    .isEqualTo("{\"publish\":[\"state\"],\"listen\":null}");
            rest.delete(path + "/players/mallory/rights");
            eventually(() -> assertThat(bob.proximity(mallory).getBarred()).isZero());
        }
    }

    @Test
    void anObserversTicketHidesItFromPlayersAndNotFromOperators() {
        String ticket = mint("{\"player\": \"eye\", \"role\": \"observer\", \"radius\": 500}");

        try (RemoteAgent alice = RemoteAgent.join(FIRST, world, "alice");
                RemoteAgent eye = RemoteAgent.offer(FIRST, ticket)) {
            eventually(() -> assertThat(alice.proximity(eye).getHidden()).isTrue());
            assertThat(rest.get(path + "/players/eye").body()).contains("\"role\":\"observer\",\"radius\":500.0");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"player": "a", "publish": ["vioce"]} | vioce
            {"player": "a", "listen": [null]} | listen[0]
            {"player": "a", "role": "admin"} | role
            {"player": "a", "role": "observer"} | radius
            {"player": "a", "radius": 5} | observer
            {"player": "a", "role": "observer", "radius": 5, "publish": ["state"]} | cannot publish
            """)
    void aTicketOnTermsThatMakeNoSenseIsRefused(String body, String cause) {
        assertThat(rest.post(path + "/tickets", body).problem(400)).contains(cause);
    }

    private String mint(String body) {
        return rest.post(path + "/tickets", body).ok().get("ticket").asString();
    }
}
