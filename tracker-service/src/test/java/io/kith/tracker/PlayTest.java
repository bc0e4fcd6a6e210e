package io.kith.tracker;

import static io.kith.tracker.Trackers.FIRST;
import static io.kith.tracker.Trackers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.Detour;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.TicketClaims;
import io.kith.protocol.rpc.TokenClaims;
import io.kith.protocol.rpc.Traffic;
import io.kith.protocol.ticket.Notary;
import io.kith.protocol.ticket.RefusedException;
import io.kith.service.testing.Rest;
import io.kith.service.testing.TestService;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PlayTest {
    private final Rest rest = FIRST.rest();
    private final String world = Trackers.world("anyone");
    private final String path = "/v1/worlds/" + world;
    private final List<RemoteAgent> agents = new ArrayList<>();

    @AfterEach
    void leave() {
        agents.forEach(RemoteAgent::close);
    }

    @Test
    void neighboursAreIntroducedWithAddressesUntilOneBlocksTheOther() throws RefusedException {
        try (RemoteGateway gateway = new RemoteGateway(FIRST)) {
            RemoteAgent alice = join(world, "alice");
            RemoteAgent bob = join(world, "blocked bob");

            eventually(() -> assertThat(bob.addressesOf(alice)).containsExactly(RemoteGateway.SEEN_AT));
            assertThat(bob.gateway.getPublicKey()).isEqualTo(gateway.key);
            assertThat(bob.welcome.getLedger().getTarget()).isEqualTo("ledger.example:443");
            TokenClaims token = TestService.NOTARY.checkToken(bob.token, Instant.now());
            assertThat(token.getMaxBytesPerSecondList()).containsExactly(64_000);
            assertThat(TestService.NOTARY.vouches(
                            token, "alice", bob.contacts.get(alice.member()).getVoucher()))
                    .isTrue();

            Trackers.SOCIAL_GRAPH.blocks.put("alice", "blocked bob");
            eventually(() -> assertThat(bob.addressesOf(alice)).isEmpty());
            assertThat(bob.audience(alice)).isEqualTo(1);
        }
    }

    @Test
    void whereNobodySharesNoAgentIsToldAnothersAddress() {
        String secretive = Trackers.world("nobody");
        try (RemoteGateway gateway = new RemoteGateway(FIRST)) {
            RemoteAgent alice = join(secretive, "alice");
            join(secretive, "bob");
            eventually(() -> assertThat(rest.get("/v1/worlds/" + secretive + "/players/bob")
                            .ok()
                            .get("located")
                            .asBoolean())
                    .isTrue());
            RemoteAgent carol = join(secretive, "carol");
            eventually(() -> assertThat(alice.audience(carol)).isEqualTo(1));

            assertThat(alice.gateway.getPublicKey()).isEqualTo(gateway.key);
            assertThat(agents).allMatch(agent -> !agent.history().toString().contains("addresses"));
        }
    }

    @Test
    void aBadTicketIsRefusedByName() {
        TicketClaims.Builder claims = TicketClaims.newBuilder().setWorld(world).setPlayer("alice");
        String expired = TestService.NOTARY.ticket(claims.setExpiresAtMillis(1).build());
        String forged = new Notary(List.of("another deployment's key, long enough")).ticket(claims.build());

        assertThat(offer("nonsense").ending()).isEqualTo("REFUSAL_MALFORMED");
        assertThat(offer(expired).ending()).isEqualTo("REFUSAL_EXPIRED");
        assertThat(offer(forged).ending()).isEqualTo("REFUSAL_FORGED");
    }

    @Test
    void aTicketOpensNoOtherWorldNorALaterOneOfTheSameName() {
        String ticket = Trackers.ticket(world, "bob");
        RemoteAgent alice = join(world, "alice");
        RemoteAgent outsider = join(Trackers.world("anyone"), "carol");
        assertThat(outsider.knows(alice)).isFalse();

        rest.delete(path);
        assertThat(alice.ending()).isEqualTo("REFUSAL_NO_SUCH_WORLD");
        assertThat(offer(ticket).ending()).isEqualTo("REFUSAL_NO_SUCH_WORLD");
        rest.put(path, "{\"aoeRadius\": 100, \"addressSharing\": \"anyone\"}").ok();

        assertThat(offer(ticket).ending()).isEqualTo("REFUSAL_NO_SUCH_WORLD");
        assertThat(alice.resume(FIRST).ending()).isEqualTo("REFUSAL_NO_SUCH_WORLD");
        assertThat(join(world, "alice").welcome.getEpoch()).isGreaterThan(alice.welcome.getEpoch());
    }

    @Test
    void ejectionRevokesTheTokenAndEarlierTicketsButNotLaterOnes() {
        String spare = Trackers.ticket(world, "bob");
        RemoteAgent alice = join(world, "alice");
        RemoteAgent bob = join(world, "bob");
        eventually(() -> assertThat(alice.knows(bob)).isTrue());

        assertThat(rest.delete(path + "/players/bob").status()).isEqualTo(204);

        rest.get(path + "/players/bob").problem(404);
        assertThat(bob.ending()).isEqualTo("REFUSAL_EJECTED");
        eventually(() -> assertThat(alice.knows(bob)).isFalse());
        assertThat(bob.resume(FIRST).ending()).isEqualTo("REFUSAL_EJECTED");
        assertThat(offer(spare).ending()).isEqualTo("REFUSAL_EJECTED");
        assertThat(join(world, "bob").connected()).isTrue();
    }

    @Test
    void newRulesReachThePlayersWhoAreThere() {
        RemoteAgent alice = join(world, "alice");
        RemoteAgent bob = join(world, "bob").at(50, 0);

        rest.put(path, """
                {"addressSharing": "anyone", "channels": [{"name": "state", "radius": 10}, {"name": "map", "radius": 500}]}
                """).ok();

        eventually(() -> assertThat(alice.audience(bob)).isEqualTo(0b10));
        assertThat(alice.welcome.getChannelsCount()).isEqualTo(2);
    }

    @Test
    void playersAreLookedUpAndListedInPages() {
        RemoteAgent alice = join(world, "alice").at(-1, 140);
        RemoteAgent bob = join(world, "bob").at(0, 150);
        join(world, "carol");
        eventually(() -> assertThat(
                        rest.get(path + "/players/alice").ok().get("receivers").toString())
                .isEqualTo("[\"bob\"]"));
        assertThat(alice.knows(bob)).isTrue();

        JsonNode found = rest.get(path + "/players/alice").ok();
        assertThat(found.get("position").toString()).isEqualTo("{\"x\":-1.0,\"y\":140.0,\"z\":0.0}");
        assertThat(found.get("region").toString()).isEqualTo("{\"x\":-1,\"y\":1,\"z\":0}");
        JsonNode first = rest.get(path + "/players?limit=2").ok();
        JsonNode second = rest.get(
                        path + "/players?limit=2&after=" + first.get("next").asString())
                .ok();
        assertThat(first.findValuesAsString("player")).containsExactly("alice", "bob");
        assertThat(second.findValuesAsString("player")).containsExactly("carol");
        assertThat(second.path("next").isString()).isFalse();
    }

    @Test
    void aSnapshotHasAgentsReportTheirPathsAndMetricsCountTheirBytes() {
        RemoteAgent alice = join(world, "alice");
        RemoteAgent bob = join(world, "bob");
        RemoteAgent carol = join(world, "carol");
        RemoteAgent dave = join(world, "dave");
        assertThat(rest.get(path + "/snapshot")
                        .ok()
                        .at("/players/0/deliveries/0/path")
                        .asString())
                .isEqualTo("unknown");
        eventually(() -> assertThat(alice.watched).isTrue());

        alice.say(FromAgent.newBuilder()
                .setTraffic(Traffic.newBuilder()
                        .setDirectBytes(100)
                        .setRelayedBytes(20)
                        .setGatewayBytes(3)
                        .setLeases(1)
                        .addDetours(Detour.newBuilder().setRelay(bob.member()).addReceivers(carol.member()))
                        .addDetours(Detour.newBuilder().addReceivers(dave.member()))));

        eventually(() -> assertThat(rest.get("/actuator/prometheus").body())
                .contains("kith_tracker_stream_bytes_total{path=\"relayed\",service=\"tracker\",world=\"" + world
                        + "\"} 20.0")
                .contains("kith_tracker_players{service=\"tracker\",world=\"" + world + "\"} 4.0")
                .contains("kith_tracker_leases{service=\"tracker\",world=\"" + world + "\"} 1.0")
                .contains("kith_tracker_unlocated_players{", "resilience4j_circuitbreaker_state{")
                .doesNotContain("alice"));
        JsonNode snapshot = rest.get(path + "/snapshot").ok();
        assertThat(snapshot.get("bytes").toString()).isEqualTo("{\"direct\":100,\"relayed\":20,\"gateway\":3}");
        assertThat(snapshot.at("/players/0/deliveries")
                        .valueStream()
                        .map(way -> way.get("path").asString() + " " + way.get("relay") + " " + way.get("receivers")))
                .containsExactly("direct null [\"bob\"]", "relayed \"bob\" [\"carol\"]", "gateway null [\"dave\"]");
    }

    private RemoteAgent join(String in, String player) {
        agents.add(RemoteAgent.join(FIRST, in, player));
        return agents.get(agents.size() - 1);
    }

    private RemoteAgent offer(String ticket) {
        agents.add(RemoteAgent.offer(FIRST, ticket));
        return agents.get(agents.size() - 1);
    }
}
