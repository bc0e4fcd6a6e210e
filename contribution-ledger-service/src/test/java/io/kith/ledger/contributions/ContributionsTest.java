package io.kith.ledger.contributions;

import static io.kith.ledger.Ledger.REST;
import static io.kith.ledger.Ledger.SQL;
import static io.kith.ledger.Ledger.balance;
import static io.kith.ledger.Ledger.contribute;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.ledger.Ledger;
import io.kith.ledger.Ledger.Contribution;
import io.kith.ledger.crediting.Balance;
import io.kith.service.testing.TestService;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ContributionsTest {
    private static final Contribution FIRST = new Contribution("first", "rita", "sam", 5_000_000_000L);

    @BeforeEach
    void emptyLedger() {
        Ledger.empty();
    }

    @Test
    void anIdCountsOnceWithinARequestAndAcrossRequests() {
        assertThat(contribute(FIRST, new Contribution("first", "rita", "sam", 1))
                        .body())
                .isEqualTo("{\"counted\":1,\"repeated\":1}");
        assertThat(contribute(FIRST, new Contribution("second", "rita", "sam", 7))
                        .body())
                .isEqualTo("{\"counted\":1,\"repeated\":1}");
        assertThat(contribute().body()).isEqualTo("{\"counted\":0,\"repeated\":0}");

        assertThat(balance("rita")).isEqualTo(new Balance(5_000_000_007L, 0, 0, 0));
        assertThat(balance("sam")).isEqualTo(new Balance(0, 5_000_000_007L, 0, 0));
    }

    @Test
    void anIdIsRememberedForSevenDaysAndNoLonger() {
        contribute(FIRST).ok();
        ageIdsByHours(7 * 24 - 1);
        assertThat(contribute(FIRST).ok().get("counted").asInt()).isZero();
        ageIdsByHours(2);
        assertThat(contribute(FIRST).ok().get("counted").asInt()).isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"id":"b","relay":"rita","source":"sam","bytes":-1}             | [1].bytes' must be from 0 to
            {"id":"b","relay":"rita","source":"sam","bytes":10000000000001} | to 10000000000000
            {"id":"b","relay":"rita","source":"sam","bytes":1.5}            | [1].bytes' must be a whole number
            {"id":"b","relay":"rita","source":"sam"}                        | [1].bytes' is missing
            {"id":"b","relay":"rita","source":"rita","bytes":1}             | same player
            {"id":"b","relay":"","source":"sam","bytes":1}                  | [1].relay' is empty
            {"id":"b","relay":"rita","source":"s\\u0000","bytes":1}         | control character
            {"relay":"rita","source":"sam","bytes":1}                       | [1].id' is missing
            null                                                            | [1]' is missing
            """)
    void oneBadContributionRefusesAll(String bad, String cause) {
        String good = "{\"id\":\"a\",\"relay\":\"rita\",\"source\":\"sam\",\"bytes\":1}";
        assertThat(REST.post("/v1/contributions", "[" + good + "," + bad + "]").problem(400))
                .contains(cause);
        assertThat(balance("rita")).isEqualTo(Balance.ZERO);
    }

    @Test
    void aTotalNearOverflowIsRefusedAndItsIdStaysFree() {
        SQL.sql("insert into accounts values ('rita', ?, 0, 0, 0)")
                .param(1L << 62)
                .update();

        assertThat(contribute(FIRST).problem(409)).contains("2^62");
        assertThat(balance("sam")).isEqualTo(Balance.ZERO);
        assertThat(contribute(new Contribution("first", "rob", "sam", 1))
                        .ok()
                        .get("counted")
                        .asInt())
                .isOne();
    }

    @Test
    void pointsRaiseThePriorityOnceAndAreNotRelayedBytes() {
        String reward = "{\"id\":\"season-1\",\"points\":2000000}";
        REST.post("/v1/accounts/rita/points", reward).ok();
        REST.post("/v1/accounts/rita/points", reward).ok();
        REST.post("/v1/accounts/sam/points", reward).ok();

        JsonNode rita = REST.get("/v1/accounts/rita").ok();
        assertThat(rita.get("priority").asDouble()).isEqualTo(0.75);
        assertThat(rita.get("scr").asDouble()).isEqualTo(0.5);
        assertThat(balance("sam")).isEqualTo(new Balance(0, 0, 0, 2_000_000));
        assertThat(Ledger.paged("/v1/leaderboard", "player")).isEmpty();
    }

    @Test
    void neitherAPlayersTokenNorTheReadOnlyKeyGrantsPoints() {
        String reward = "{\"id\":\"mine\",\"points\":1}";
        String token = TestService.NOTARY.token(Ledger.join("rita").claims());
        REST.withKey(token).post("/v1/accounts/rita/points", reward).problem(401);
        REST.withKey(TestService.READ_ONLY_KEY)
                .post("/v1/accounts/rita/points", reward)
                .problem(403);
        assertThat(balance("rita")).isEqualTo(Balance.ZERO);
    }

    private static void ageIdsByHours(long hours) {
        SQL.sql("update request_ids set keep_until_millis = keep_until_millis - ?")
                .param(hours * 3_600_000)
                .update();
    }
}
