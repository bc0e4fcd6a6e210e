package io.kith.tracker;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.ticket.RefusedException;
import io.kith.protocol.ticket.Tickets;
import io.kith.service.testing.Rest;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class WorldsTest {
    private final Rest rest = Trackers.FIRST.rest();

    @Test
    void aRadiusIsShortForOneChannelNamedState() {
        String path = Rest.path("/v1/worlds/%s", "Ünï/世界 1");
        rest.put(path, "{\"aoeRadius\": 20, \"addressSharing\": \"friends\", \"gatewayBudgetBytesPerSecond\": 5000}")
                .ok();

        JsonNode world = rest.get(path).ok();
        assertThat(world.get("world").asString()).isEqualTo("Ünï/世界 1");
        assertThat(world.get("addressSharing").asString()).isEqualTo("friends");
        assertThat(world.get("gatewayBudgetBytesPerSecond").asLong()).isEqualTo(5000);
        assertThat(world.get("channels")).isEqualTo(JsonMapper.shared().readTree("""
                [{"number": 0, "name": "state", "radius": 20.0, "group": false, "groupPrefix": null, "maxKbps": 512,
                  "priority": 0, "personal": false, "holdMillis": 4.0, "bands": []}]
                """));
    }

    @Test
    void aChannelKeepsItsNumberAndANewOneAvoidsThatOfOneJustRemoved() {
        String body =
                "{\"addressSharing\": \"anyone\", \"channels\": [{\"name\": \"%s\", \"radius\": 1}, {\"name\": \"%s\", \"radius\": 2}]}";
        rest.put("/v1/worlds/numbered", body.formatted("state", "voice")).ok();

        JsonNode channels = rest.put("/v1/worlds/numbered", body.formatted("chat", "voice"))
                .ok()
                .get("channels");

        assertThat(channels.valueStream()
                        .map(channel ->
                                channel.get("number") + channel.get("name").asString()))
                .containsExactly("1voice", "2chat");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"aoeRadius": 20} | addressSharing
            {"aoeRadius": 20, "addressSharing": "all"} | addressSharing
            {"addressSharing": "anyone"} | aoeRadius
            {"aoeRadius": 0, "addressSharing": "anyone"} | aoeRadius
            {"aoeRadius": 1e999, "addressSharing": "anyone"} | aoeRadius
            {"aoeRadius": 1, "channels": [], "addressSharing": "anyone"} | either
            {"channels": [], "addressSharing": "anyone"} | 16
            {"channels": [null], "addressSharing": "anyone"} | channels[0]
            {"channels": [{"name": "a"}], "addressSharing": "anyone"} | channels[0].radius
            {"channels": [{"name": "a", "radius": 1, "maxKbps": 0}], "addressSharing": "anyone"} | maxKbps
            {"channels": [{"name": "a", "radius": 1}, {"name": "a", "radius": 2}], "addressSharing": "anyone"} | repeats
            {"aoeRadius": 1, "addressSharing": "anyone", "gatewayBudgetBytesPerSecond": 0} | gatewayBudget
            {"aoeRadius": 1, "addressSharing": "anyone", "maxSpeed": 0} | maxSpeed
            {"channels": [{"name": "a", "radius": 1, "group": true}], "addressSharing": "anyone"} | either
            {"channels": [{"name": "a", "radius": 1, "groupPrefix": "p"}], "addressSharing": "anyone"} | groupPrefix
            {"channels": [{"name": "a", "radius": 1, "holdMillis": -1}], "addressSharing": "anyone"} | holdMillis
            {"channels": [{"name": "a", "radius": 1, "bands": [{"from": 1, "oneIn": 2}]}], "addressSharing": "anyone"} | bands[0]
            {"channels": [{"name": "a", "radius": 2, "bands": [{"from": 1, "oneIn": 0}]}], "addressSharing": "anyone"} | oneIn
            {"channels": [{"name": "a", "group": true, "bands": [{}]}], "addressSharing": "anyone"} | needs a radius
            """)
    void aBadWorldIsRefusedWithItsCauseAndNotCreated(String body, String cause) {
        assertThat(rest.put("/v1/worlds/bad", body).problem(400)).contains(cause);
        rest.get("/v1/worlds/bad").problem(404);
    }

    @Test
    void worldsAreListedInPagesUntilTheyAreDeleted() {
        List<String> made = List.of(Trackers.world("anyone"), Trackers.world("anyone"), Trackers.world("nobody"));
        assertThat(rest.delete("/v1/worlds/" + made.get(0)).status()).isEqualTo(204);

        List<String> listed = new ArrayList<>();
        for (String after = ""; after != null; ) {
            JsonNode page = rest.get("/v1/worlds?limit=2" + after).ok();
            page.get("items").forEach(world -> listed.add(world.get("world").asString()));
            after = page.path("next").isString() ? "&after=" + page.get("next").asString() : null;
        }

        assertThat(listed)
                .doesNotHaveDuplicates()
                .contains(made.get(1), made.get(2))
                .doesNotContain(made.get(0));
    }

    @Test
    void aTicketNamesTheTrackersOwnPortAndOpensNoBackendCall() throws RefusedException {
        String world = Trackers.world("anyone");
        String ticket = Trackers.ticket(world, "alice");

        assertThat(Tickets.read(ticket).getTrackers(0).getTarget())
                .isEqualTo("127.0.0.1:" + Trackers.FIRST.running().grpcPort());
        rest.withKey(ticket).get("/v1/worlds/" + world).problem(401);
        rest.withKey(ticket)
                .post("/v1/worlds/" + world + "/tickets", "{\"player\": \"bob\"}")
                .problem(401);
    }

    @Test
    void callsAboutAWorldThatDoesNotExistSaySo() {
        assertThat(List.of(
                        rest.post("/v1/worlds/nowhere/tickets", "{\"player\": \"alice\"}"),
                        rest.get("/v1/worlds/nowhere/players"),
                        rest.get("/v1/worlds/nowhere/snapshot"),
                        rest.delete("/v1/worlds/nowhere/players/alice"),
                        rest.put("/v1/worlds/nowhere/groups/g/members/alice"),
                        rest.get("/v1/worlds/nowhere/groups/g/members"),
                        rest.delete("/v1/worlds/nowhere/players/alice/rights"),
                        rest.post("/v1/worlds/nowhere/players/alice/teleports", "{\"x\": 0, \"y\": 0}"),
                        rest.delete("/v1/worlds/nowhere")))
                .allMatch(answer -> answer.problem(404).contains("no world 'nowhere'"));
    }

    @Test
    void openApiListsTheCalls() {
        assertThat(rest.get("/v3/api-docs").ok().get("paths").propertyNames())
                .contains("/v1/worlds/{world}", "/v1/worlds/{world}/tickets", "/v1/worlds/{world}/players/{player}");
    }
}
