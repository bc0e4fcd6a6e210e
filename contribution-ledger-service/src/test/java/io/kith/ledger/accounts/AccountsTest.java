package io.kith.ledger.accounts;

import static io.kith.ledger.Ledger.REST;
import static io.kith.ledger.Ledger.SQL;
import static io.kith.ledger.Ledger.balance;
import static io.kith.ledger.Ledger.relayed;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.ledger.Join;
import io.kith.ledger.Ledger;
import io.kith.ledger.crediting.Balance;
import io.kith.service.testing.Rest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class AccountsTest {
    @BeforeEach
    void emptyLedger() {
        Ledger.empty();
    }

    @Test
    void ratiosFollowWhatWasRelayed() {
        relayed("rita", "sam", 300);
        relayed("sam", "rita", 100);
        relayed("rita", "vic", 400);

        assertThat(REST.get("/v1/accounts/rita").ok().get("scr").asDouble()).isEqualTo(0.875);
        assertAnswer("/v1/accounts/sam/peers/rita", """
                {"peer": "rita", "givenBytes": 100, "takenBytes": 300, "pcr": 0.25}""");
    }

    @Test
    void aStrangerHasZerosAndHalves() {
        assertAnswer("/v1/accounts/new", """
                {"player": "new", "givenBytes": 0, "takenBytes": 0, "gatewayBytes": 0, "points": 0,
                 "scr": 0.5, "priority": 0.5}""");
        assertAnswer("/v1/accounts/new/peers/other", """
                {"peer": "other", "givenBytes": 0, "takenBytes": 0, "pcr": 0.5}""");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NULL", "{a,\"b\"}", "o'brien; --", "a/b\\c", " 1 2 ", "玩家🎮", "%s:player?"})
    void anIdIsOnlyText(String id) {
        relayed(id, "sam", 9);
        relayed("x", "sam", 8);
        relayed("y", "sam", 10);

        assertThat(balance(id).givenBytes()).isEqualTo(9);
        assertThat(Ledger.paged("/v1/leaderboard", "player")).containsExactly("y", id, "x");
        assertThat(Ledger.paged(Rest.path("/v1/accounts/%s/peers", id), "peer")).containsExactly("sam");
    }

    @Test
    void theLeaderboardPagesThroughTiesAndLeavesOutThoseWhoOnlyTake() {
        List.of("d", "b", "a", "c").forEach(tied -> relayed(tied, "sam", 50));
        relayed("top", "sam", 900);
        relayed("last", "sam", 1);

        assertThat(Ledger.paged("/v1/leaderboard", "player")).containsExactly("top", "a", "b", "c", "d", "last");
        assertThat(REST.get("/v1/leaderboard?after=c2Ft").problem(400)).contains("'after'");
    }

    @Test
    void peersAreListedOnceWhicheverWayTheBytesWentButNotOnOneSidesWord() {
        relayed("sam", "a", 1);
        relayed("b", "sam", 1);
        relayed("sam", "c", 1);
        relayed("c", "sam", 1);
        relayed("sam", "d", 1);
        relayed("e", "sam", 1);
        Join sam = Ledger.join("sam");
        Ledger.as(sam).submit(sam.handed(1, "bb", 10));

        assertThat(Ledger.paged("/v1/accounts/sam/peers", "peer")).containsExactly("a", "b", "c", "d", "e");
    }

    @Test
    void anExportHoldsEveryRowThatNamesThePlayer() {
        relayed("sam", "vic", 500);
        relayed("rita", "vic", 7);
        relayed("rita", "sam", 500);
        Join sam = Ledger.join("sam");
        Ledger.as(sam).submit(sam.handed(1, "rita", 10));

        assertAnswer("/v1/accounts/sam/export", """
                {"account": {"player": "sam", "givenBytes": 500, "takenBytes": 500, "gatewayBytes": 0, "points": 0,
                             "scr": 0.5, "priority": 0.5},
                 "asRelay": [{"relay": "sam", "source": "vic",
                              "receivedBytes": 500, "handedBytes": 500, "creditedBytes": 500}],
                 "asSource": [{"relay": "rita", "source": "sam",
                               "receivedBytes": 500, "handedBytes": 510, "creditedBytes": 500}]}""");
    }

    @Test
    void erasureLeavesNoTraceOfThePlayerAndOthersAsTheyWere() {
        Join sam = Ledger.join("sam");
        Join vic = Ledger.join("vic");
        Runnable report = () -> {
            Ledger.as(sam).submit(sam.handed(1, "rita", 300));
            Ledger.as(vic).submit(vic.received(1, "sam", "rita", 300));
        };
        report.run();
        relayed("sam", "rita", 40);
        relayed("sam", "vic", 5);

        assertThat(REST.delete("/v1/accounts/rita").status()).isEqualTo(204);
        assertThat(REST.delete("/v1/accounts/rita").status()).isEqualTo(204);
        report.run();

        assertThat(balance("sam")).isEqualTo(new Balance(45, 300, 0, 0));
        assertThat(Ledger.imbalance()).isZero();
        List<String> tables = SQL.sql("select tablename from pg_tables where schemaname = 'ledger'")
                .query(String.class)
                .list();
        assertThat(tables)
                .hasSizeGreaterThan(3)
                .allSatisfy(table -> assertThat(SQL.sql("select * from " + table)
                                .query()
                                .listOfRows()
                                .toString())
                        .doesNotContain("rita"));
    }

    @Test
    void openApiDescribesEveryCall() {
        assertThat(REST.get("/v3/api-docs").ok().get("paths").propertyNames())
                .containsExactlyInAnyOrder(
                        "/v1/contributions",
                        "/v1/leaderboard",
                        "/v1/accounts/{player}",
                        "/v1/accounts/{player}/export",
                        "/v1/accounts/{player}/peers",
                        "/v1/accounts/{player}/peers/{peer}",
                        "/v1/accounts/{player}/points");
    }

    private static void assertAnswer(String path, String json) {
        assertThat((Object) REST.get(path).ok()).isEqualTo(JsonMapper.shared().readTree(json));
    }
}
