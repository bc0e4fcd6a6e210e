package io.kith.ledger.receipts;

import static io.kith.ledger.Ledger.SQL;
import static io.kith.ledger.Ledger.as;
import static io.kith.ledger.Ledger.asService;
import static io.kith.ledger.Ledger.balance;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kith.ledger.Join;
import io.kith.ledger.Ledger;
import io.kith.ledger.crediting.Balance;
import io.kith.protocol.rpc.LedgerForServicesGrpc;
import io.kith.protocol.rpc.Players;
import io.kith.protocol.rpc.Receipt;
import io.kith.protocol.rpc.Receipts;
import io.kith.protocol.rpc.Standing;
import io.kith.service.testing.TestService;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Collections;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CallsTest {
    private final Join sam = Ledger.join("sam");
    private final Join vic = Ledger.join("vic");

    @BeforeEach
    void emptyLedger() {
        Ledger.empty();
    }

    @Test
    void receiptsFromBothSidesBecomeCreditAndStandings() {
        as(sam).submit(sam.handed(1, "rita", 500));
        as(vic).submit(vic.received(1, "sam", "rita", 100));
        as(vic).submit(vic.received(1, "sam", "rita", 300));
        as(vic).submit(vic.received(1, "sam", "rita", 300));
        Ledger.relayed("sam", "rita", 100);
        Ledger.relayed("rita", "vic", 400);

        assertThat(balance("sam")).isEqualTo(new Balance(100, 300, 0, 0));
        assertThat(as(sam).getStandings(sam.knows("rita", "new")).getStandingsList())
                .containsExactly(
                        Standing.newBuilder().setScr(0.875f).setPcr(0.75f).build(),
                        Standing.newBuilder().setScr(0.5f).setPcr(0.5f).build());
    }

    @Test
    void anotherPlayersVoucherOpensNothing() {
        assertThatThrownBy(() -> as(vic).submit(sam.handed(1, "rita", 5))).hasMessageStartingWith("PERMISSION_DENIED");
        assertThatThrownBy(() -> as(vic).getStandings(sam.knows("rita"))).hasMessageStartingWith("PERMISSION_DENIED");
        assertThat(SQL.sql("select * from pairs").query().listOfRows()).isEmpty();
    }

    @Test
    void oneMalformedReceiptRefusesTheCall() {
        Receipts receipts = sam.handed(1, "rita", 5).toBuilder()
                .addReceipts(Receipt.newBuilder().setRelay(9))
                .build();
        assertThatThrownBy(() -> as(sam).submit(receipts))
                .hasMessage("INVALID_ARGUMENT: A receipt points past the end of the players named");
        assertThat(SQL.sql("select * from pairs").query().listOfRows()).isEmpty();
    }

    @Test
    void aCommitThatFailsIsNotAcknowledgedAndItsRetryCountsOnce() {
        as(sam).submit(sam.handed(1, "rita", 500));
        SQL.sql("""
                create function fail() returns trigger language plpgsql as
                    'begin raise disk_full; end';
                create constraint trigger at_commit after insert on accounts initially deferred
                    for each row execute function fail()""").update();
        try {
            assertThatThrownBy(() -> as(vic).submit(vic.received(1, "sam", "rita", 200)))
                    .hasMessageStartingWith("UNAVAILABLE");
        } finally {
            SQL.sql("drop function fail cascade").update();
        }
        assertThat(balance("rita")).isEqualTo(Balance.ZERO);

        as(vic).submit(vic.received(1, "sam", "rita", 200));
        assertThat(balance("rita").givenBytes()).isEqualTo(200);
    }

    @Test
    void gatewayUsageCountsOnceForEachRunAndLowersThePriority() {
        asService().reportGatewayUsage(Join.usage("first", -1, "sam", 1_500_000));
        asService().reportGatewayUsage(Join.usage("first", -1, "sam", 1_500_000));
        asService().reportGatewayUsage(Join.usage("second", -1, "sam", 500_000));

        Players players = Players.newBuilder()
                .addPlayers("new")
                .addPlayers("sam")
                .addPlayers("sam")
                .build();
        assertThat(balance("sam")).isEqualTo(new Balance(0, 0, 2_000_000, 0));
        assertThat(asService().getPriorities(players).getPrioritiesList()).containsExactly(0.5f, 0.25f, 0.25f);
    }

    @Test
    void serviceCallsRefuseTokensBadIdsAndTooManyPlayers() {
        var asAgent =
                LedgerForServicesGrpc.newBlockingStub(Ledger.SERVICE.grpc(TestService.NOTARY.token(sam.claims())));
        Players crowd = Players.newBuilder()
                .addAllPlayers(Collections.nCopies(4097, "p"))
                .build();

        assertThatThrownBy(() -> asAgent.reportGatewayUsage(Join.usage("run", 1, "vic", 9)))
                .hasMessageStartingWith("UNAUTHENTICATED");
        assertThatThrownBy(() -> asService().reportGatewayUsage(Join.usage("run", 1, "", 9)))
                .hasMessage("INVALID_ARGUMENT: A player's id is empty");
        assertThatThrownBy(() -> asService().getPriorities(crowd)).hasMessageContaining("at most 4096");
    }

    @Test
    void lagIncludesTheTimeThatBytesWaitedInTheAgentAndNoLabelNamesAPlayer() {
        Timer lag = Ledger.SERVICE.running().bean(MeterRegistry.class).timer("kith.ledger.lag");
        double before = lag.totalTime(TimeUnit.SECONDS);
        as(sam).submit(sam.handed(1, "rita", 5).toBuilder()
                .setOldestUnsentMillis(600_000)
                .build());
        balance("rita");

        assertThat(lag.totalTime(TimeUnit.SECONDS) - before).isBetween(600.0, 700.0);
        assertThat(Ledger.REST.get("/actuator/prometheus").body())
                .contains("kith_ledger_lag_seconds_bucket", "kith_ledger_receipts_total", "kith_ledger_waiting_calls")
                .contains("kith_ledger_credited_bytes_total", "kith_ledger_commit_seconds_bucket")
                .doesNotContain("rita");
    }

    @Test
    void aFloodIsThrottledForThatPlayerAloneAndOnlyForAWhile() {
        Throttle throttle = new Throttle();
        assertThat(throttle.admits("sam", 8192, 0)).isTrue();
        assertThat(throttle.admits("sam", 0, 0)).isFalse();
        assertThat(throttle.admits("vic", 512, 0)).isTrue();
        assertThat(throttle.admits("sam", 512, TimeUnit.SECONDS.toNanos(3))).isTrue();
    }
}
