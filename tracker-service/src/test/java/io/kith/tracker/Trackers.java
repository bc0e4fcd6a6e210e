package io.kith.tracker;

import io.kith.service.testing.Rest;
import io.kith.service.testing.TestService;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** The running tracker that this module's tests share, and the social graph that it calls. */
final class Trackers {
    static final FakeRecords RECORDS = new FakeRecords();
    static final FakeSocialGraph SOCIAL_GRAPH = new FakeSocialGraph(RECORDS.socialGraph(), RECORDS.ledger());
    static final TestService FIRST = start(Map.of());

    private Trackers() {}

    static TestService start(Map<String, ?> more) {
        Map<String, Object> settings = new HashMap<>(more);
        settings.put("kith.social-graph.target", SOCIAL_GRAPH.target());
        settings.put("kith.ledger.target", SOCIAL_GRAPH.target());
        settings.put("kith.public.ledger.target", "ledger.example:443");
        settings.put("kith.public.ledger.tls", true);
        return TestService.start(TrackerApplication.SERVICE, settings);
    }

    static String world(String sharing) {
        String name = UUID.randomUUID().toString();
        FIRST.rest()
                .put("/v1/worlds/" + name, "{\"aoeRadius\": 100, \"addressSharing\": \"" + sharing + "\"}")
                .ok();
        return name;
    }

    /** Its channels, by number, are state, voice, party and guild. */
    static String socialWorld() {
        String name = UUID.randomUUID().toString();
        FIRST.rest().put("/v1/worlds/" + name, """
                {"addressSharing": "anyone", "maxSpeed": 1, "channels": [
                  {"name": "state", "radius": 100, "holdMillis": 0.5, "bands": [{"from": 50, "oneIn": 3}]},
                  {"name": "voice", "radius": 10, "personal": true},
                  {"name": "party", "group": true, "groupPrefix": "party:"},
                  {"name": "guild", "group": true, "groupPrefix": "guild:"}]}
                """).ok();
        return name;
    }

    static String ticket(String world, String player) {
        return FIRST.rest()
                .post(Rest.path("/v1/worlds/%s/tickets", world), "{\"player\": \"" + player + "\"}")
                .ok()
                .get("ticket")
                .asString();
    }

    static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(assertion);
    }
}
