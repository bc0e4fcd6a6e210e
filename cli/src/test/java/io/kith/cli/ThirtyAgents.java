package io.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Peer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Events among thirty real agents on real sockets, through a platform that is running. */
final class ThirtyAgents {
    private static final int AGENTS = 30;
    private static final String WORLD = "/v1/worlds/square";

    private final UpProcess up;
    private final List<Peer> peers = new ArrayList<>();
    private final List<List<String>> heard = new ArrayList<>();
    private final List<String> sent = new ArrayList<>();
    private final AtomicInteger mostHops = new AtomicInteger();

    private ThirtyAgents(UpProcess up) {
        this.up = up;
    }

    static void exchangeEvents(UpProcess up) throws Exception {
        ThirtyAgents agents = new ThirtyAgents(up);
        up.ask("PUT", agents.uri(WORLD), "{\"aoeRadius\": 20, \"addressSharing\": \"anyone\"}");
        try {
            agents.join();
            agents.exchange();
            agents.checkRefusals();
        } finally {
            agents.peers.parallelStream().forEach(Peer::close);
        }
    }

    private void join() throws Exception {
        for (int i = 0; i < AGENTS; i++) {
            JoinOptions options = JoinOptions.defaults().withPolling().withLendKbps(i % 5 == 0 ? 0 : 1000);
            Peer peer = Kith.join(up.backend().ticket("square", "player " + i), options);
            List<String> own = new ArrayList<>();
            peer.onBroadcast(event -> {
                own.add(event.from() + ": " + new String(event.payload(), StandardCharsets.UTF_8));
                mostHops.accumulateAndGet(event.hops(), Math::max);
            });
            peers.add(peer);
            heard.add(own);
        }
    }

    private void exchange() throws Exception {
        for (Peer peer : peers) {
            assertThat(peer.broadcast("hail".getBytes(StandardCharsets.UTF_8))).isTrue();
            sent.add(peer.player() + ": hail");
        }
        awaitAll();
        // By the time that these have gone round, any second copy of the first events has had its chance.
        assertThat(announce(WORLD, "{\"text\": \"the b\u00f6ss falls\"}")).isEqualTo(202);
        assertThat(announce(WORLD, "{\"base64\": \"bG9vdA==\"}")).isEqualTo(202);
        sent.addAll(List.of(": the b\u00f6ss falls", ": loot"));
        awaitAll();

        heard.forEach(own -> assertThat(own).containsExactlyInAnyOrderElementsOf(sent));
        assertThat(mostHops.get()).isGreaterThan(1);
    }

    private void checkRefusals() throws Exception {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> peers.get(0).broadcast(new byte[769]))
                .withMessageContaining("768");
        for (String body : List.of("{}", "{\"base64\": \"!\"}", "{\"text\": \"" + "x".repeat(769) + "\"}")) {
            assertThat(announce(WORLD, body)).isEqualTo(400);
        }
        assertThat(announce("/v1/worlds/nowhere", "{\"text\": \"hail\"}")).isEqualTo(404);
        assertThat(up.call(up.endpoints().readOnlyKey(), "POST", uri(WORLD + "/events"), "{\"text\": \"hail\"}")
                        .statusCode())
                .isEqualTo(403);
    }

    /** The caller's timeout ends a wait that is in vain. */
    private void awaitAll() throws InterruptedException {
        while (!heard.stream().allMatch(own -> own.containsAll(sent))) {
            Thread.sleep(50);
            peers.forEach(Peer::poll);
        }
    }

    private int announce(String world, String json) throws Exception {
        return up.call(up.endpoints().apiKey(), "POST", uri(world + "/events"), json)
                .statusCode();
    }

    private URI uri(String path) {
        return up.endpoints().tracker().resolve(path);
    }
}
