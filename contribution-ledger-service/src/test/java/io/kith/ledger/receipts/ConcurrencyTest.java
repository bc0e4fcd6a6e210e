package io.kith.ledger.receipts;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.ledger.Join;
import io.kith.ledger.Ledger;
import io.kith.ledger.Ledger.Contribution;
import io.kith.ledger.crediting.Balance;
import io.kith.ledger.crediting.Report;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads call the bookkeeper itself, as the writers of as many replicas would. Nothing here retries a deadlock. */
class ConcurrencyTest {
    private static final List<String> PLAYERS = List.of("a", "B", "c", "é", "玩", "🎮");
    private static final int ROUNDS = 20;

    private final Bookkeeper bookkeeper = Ledger.SERVICE.running().bean(Bookkeeper.class);
    private final List<Join> sources = PLAYERS.stream().map(Ledger::join).toList();
    private final Join vic = Ledger.join("vic");

    @BeforeEach
    void emptyLedger() {
        Ledger.empty();
    }

    @Test
    void writersThatRepeatEachOtherInAnyOrderCountEveryByteOnce() {
        Ledger.inParallel(8, this::write);

        // For each of five others, in each round: 100 bytes by receipt and 7 by contribution.
        long expected = 5L * ROUNDS * 107;
        assertThat(PLAYERS).map(Ledger::balance).containsOnly(new Balance(expected, expected, 0, 0));
    }

    /** The two share either all their pairs or only their accounts. Each row is made slow, so that they overlap. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void writersThatNameTheSameRowsInOppositeOrdersDoNotDeadlock(boolean samePairs) {
        Contribution[][] requests = {
            {new Contribution("1", "a", "b", 1), new Contribution("2", "c", "d", 10)},
            samePairs
                    ? new Contribution[] {new Contribution("3", "c", "d", 100), new Contribution("4", "a", "b", 1000)}
                    : new Contribution[] {new Contribution("3", "d", "b", 100), new Contribution("4", "a", "c", 1000)}
        };
        Ledger.SQL.sql("""
                create function dawdle() returns trigger language plpgsql as
                    'begin perform pg_sleep(0.1); return new; end';
                create trigger slow before insert on pairs for each row execute function dawdle();
                create trigger slow before insert on accounts for each row execute function dawdle()""").update();
        try {
            Ledger.inParallel(2, thread -> Ledger.contribute(requests[thread]).ok());
        } finally {
            Ledger.SQL.sql("drop function dawdle cascade").update();
        }
        assertThat(Ledger.balance("a").givenBytes()).isEqualTo(1001);
    }

    @Test
    void erasuresAmongWritersKeepTheBooksBalanced() {
        Ledger.inParallel(6, thread -> {
            if (thread < 4) {
                write(thread);
                return;
            }
            for (int round = 0; round < 3 * ROUNDS; round++) {
                assertThat(Ledger.REST
                                .delete(thread == 4 ? "/v1/accounts/a" : "/v1/accounts/c")
                                .status())
                        .isEqualTo(204);
                assertThat(Ledger.imbalance()).isZero();
            }
        });
        assertThat(Ledger.imbalance()).isZero();
    }

    @Test
    void callsThatShareATransactionAreAllCounted() {
        Ledger.inParallel(24, thread -> {
            Join source = Ledger.join("source " + thread);
            Join receiver = Ledger.join("receiver " + thread);
            for (int total = 10; total <= 100; total += 10) {
                Ledger.as(source).submit(source.handed(1, "rita", total));
                Ledger.as(receiver).submit(receiver.received(1, "source " + thread, "rita", total));
            }
        });
        assertThat(Ledger.balance("rita").givenBytes()).isEqualTo(2400);
    }

    private void write(int thread) {
        Random random = new Random(thread);
        for (int round = 1; round <= ROUNDS; round++) {
            if (thread % 2 == 0) {
                bookkeeper.enter(someOf(reports(100L * round), round == ROUNDS, random));
            } else {
                List<Contribution> all = someOf(contributions(round), true, random);
                Ledger.contribute(all.toArray(Contribution[]::new)).ok();
            }
        }
    }

    private List<Report> reports(long total) {
        List<Report> reports = new ArrayList<>();
        forEachPair((relay, source) -> {
            Join join = sources.get(source);
            reports.add(Report.of(join.claims(), join.handed(relay, PLAYERS.get(relay), total)));
            reports.add(Report.of(
                    vic.claims(), vic.received(relay * 6 + source, PLAYERS.get(source), PLAYERS.get(relay), total)));
        });
        return reports;
    }

    private static List<Contribution> contributions(int round) {
        List<Contribution> contributions = new ArrayList<>();
        forEachPair((relay, source) -> contributions.add(
                new Contribution(round + "/" + relay + "/" + source, PLAYERS.get(relay), PLAYERS.get(source), 7)));
        return contributions;
    }

    /** Small parts have few reporters in common, and so really run side by side. */
    private static <T> List<T> someOf(List<T> items, boolean all, Random random) {
        Collections.shuffle(items, random);
        return all ? items : items.subList(0, 1 + random.nextInt(6));
    }

    private static void forEachPair(BiConsumer<Integer, Integer> action) {
        for (int relay = 0; relay < PLAYERS.size(); relay++) {
            for (int source = 0; source < PLAYERS.size(); source++) {
                if (relay != source) {
                    action.accept(relay, source);
                }
            }
        }
    }
}
