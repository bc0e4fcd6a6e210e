package io.kith.ledger.retention;

import static io.kith.ledger.Ledger.SQL;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.ledger.Join;
import io.kith.ledger.Ledger;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PrunerTest {
    private final Join sam = Ledger.join("sam");
    private final Join vic = Ledger.join("vic");

    @BeforeEach
    void oneOfEverything() {
        Ledger.empty();
        Ledger.as(sam).submit(sam.handed(1, "rita", 300));
        Ledger.as(vic).submit(vic.received(1, "sam", "rita", 300));
        Ledger.relayed("rita", "sam", 50);
    }

    @Test
    void talliesGoAfterADayAndIdsAfterAWeekWhileTotalsStay() {
        run(after(Duration.ofHours(23)), 20);
        assertThat(rows("tallies")).isEqualTo(4);

        run(after(Duration.ofHours(26)), 20);
        assertThat(rows("tallies")).isZero();
        assertThat(rows("request_ids")).isOne();

        run(after(Duration.ofDays(8)), 1);
        assertThat(rows("request_ids")).isZero();
        assertThat(rows("pairs")).isOne();
        assertThat(Ledger.balance("rita").givenBytes()).isEqualTo(350);
    }

    @Test
    void aTallyThatIsStillReportedOutlivesAnOutageOfAnyLength() {
        SQL.sql("update tallies set keep_until_millis = 0").update();
        Pruner restarted = after(Duration.ZERO);
        run(restarted, Pruner.ROUNDS_OF_GRACE);

        Ledger.as(sam).submit(sam.handed(1, "rita", 300));
        run(restarted, 1);

        assertThat(SQL.sql("select number, bytes from tallies")
                        .query()
                        .singleRow()
                        .values())
                .containsExactly(1L, 300L);
    }

    @Test
    void aFailedRoundStartsTheGraceAgain() {
        Pruner pruner = after(Duration.ofDays(2));
        run(pruner, Pruner.ROUNDS_OF_GRACE);
        SQL.sql("alter table request_ids rename to away").update();
        pruner.prune();
        SQL.sql("alter table away rename to request_ids").update();

        run(pruner, Pruner.ROUNDS_OF_GRACE);
        assertThat(rows("tallies")).isEqualTo(4);
    }

    @Test
    void severalReplicasClearABacklogTogether() {
        SQL.sql("insert into request_ids select gen_random_uuid(), n from generate_series(1, 23000) as n")
                .update();
        Ledger.inParallel(3, replica -> run(after(Duration.ZERO), 1));
        assertThat(rows("request_ids")).isOne();
    }

    private static Pruner after(Duration wait) {
        return new Pruner(SQL, Clock.offset(Clock.systemUTC(), wait), new SimpleMeterRegistry());
    }

    private static void run(Pruner pruner, int rounds) {
        for (int round = 0; round < rounds; round++) {
            pruner.prune();
        }
    }

    private static int rows(String table) {
        return SQL.sql("select count(*) from " + table).query(Integer.class).single();
    }
}
