package io.kith.tracker;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.service.testing.Rest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsoleCallsTest {
    private final Rest rest = Trackers.FIRST.rest();
    private final Rest keyless = rest.withKey(null);

    @ParameterizedTest
    @ValueSource(strings = {"/console/", "/console/index.html", "/console/map/map.js"})
    void theFilesNeedNoKeyAndComeWithAStrictPolicy(String path) {
        Rest.Answer answer = keyless.get(path);

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'none'")
                .contains("frame-ancestors 'none'")
                .doesNotContain("unsafe", "*");
    }

    @Test
    void theAddressWithoutItsSlashLeadsToThePage() {
        assertThat(keyless.get("/console").headers().firstValue("Location").orElseThrow())
                .endsWith("console/");
    }

    @ParameterizedTest
    @ValueSource(strings = {"census?world=w", "account?player=p", "closest-friends?player=p", "leaderboard"})
    void theDataNeedsAKey(String call) {
        assertThat(keyless.get("/v1/console/" + call).status()).isEqualTo(401);
        assertThat(keyless.get("/console/../v1/console/" + call).status()).isIn(400, 401, 404);
    }

    @Test
    void aBadIdIsTheCallersFaultAndNotAnOutage() {
        assertThat(rest.get("/v1/console/account?player=").problem(400)).contains("'player'");
        assertThat(rest.get("/v1/console/closest-friends?player=%00").problem(400))
                .contains("'player'");
        assertThat(rest.get("/v1/console/census?world=nowhere").problem(404)).contains("nowhere");
    }
}
