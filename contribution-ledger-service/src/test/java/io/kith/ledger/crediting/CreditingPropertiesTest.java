package io.kith.ledger.crediting;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.ledger.Join;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class CreditingPropertiesTest {
    private static final List<String> PLAYERS = List.of("ann", "bo", "cy", "di");

    /** A source's receipt where the caller is the source, and otherwise a receiver's. */
    record Call(String caller, int tally, String source, String relay, long bytes) {
        void sendTo(MemoryLedger ledger, long nowMillis) {
            Join join = Join.of(caller, 0);
            ledger.submit(
                    join.claims(),
                    caller.equals(source)
                            ? join.handed(tally, relay, bytes)
                            : join.received(tally, source, relay, bytes),
                    nowMillis);
        }

        /** With a tally of its own for each source and relay, as an honest agent has. */
        Call honest() {
            return new Call(caller, PLAYERS.indexOf(source) * 4 + PLAYERS.indexOf(relay), source, relay, bytes);
        }
    }

    @Provide
    Arbitrary<List<Call>> calls() {
        Arbitrary<String> player = Arbitraries.of(PLAYERS);
        Arbitrary<Integer> tally = Arbitraries.integers().between(0, 20);
        return Combinators.combine(
                        player, tally, player, player, Arbitraries.longs().between(0, 50_000))
                .as(Call::new)
                .list()
                .ofMaxSize(120);
    }

    @Property(tries = 200, seed = "1")
    void givenAndTakenAlwaysSumToTheSame(@ForAll("calls") List<Call> calls) {
        MemoryLedger ledger = new MemoryLedger();
        long nowMillis = 0;
        for (Call call : calls) {
            nowMillis += 100;
            call.sendTo(ledger, nowMillis);
            assertThat(ledger.balances().values().stream()
                            .mapToLong(balance -> balance.givenBytes() - balance.takenBytes())
                            .sum())
                    .isZero();
        }
    }

    @Property(tries = 200, seed = "2")
    void noLieCountsForMoreThanTheOtherPlayersCanHaveReceived(@ForAll("calls") List<Call> calls) {
        MemoryLedger ledger = new MemoryLedger();
        calls.forEach(call -> call.sendTo(ledger, 3000));
        for (String source : PLAYERS) {
            assertThat(ledger.balance(source).takenBytes()).isLessThanOrEqualTo(3 * 3000);
            for (String relay : PLAYERS) {
                assertThat(ledger.flow(new Pair(relay, source)).receivedBytes()).isLessThanOrEqualTo(2 * 3000);
            }
        }
    }

    @Property(tries = 200, seed = "3")
    void orderAndRepeatsChangeNothing(@ForAll("calls") List<Call> calls, @ForAll long shuffle) {
        List<Call> twice = new ArrayList<>(calls);
        twice.addAll(calls);
        Collections.shuffle(twice, new Random(shuffle));
        MemoryLedger orderly = new MemoryLedger();
        MemoryLedger jumbled = new MemoryLedger();

        calls.forEach(call -> call.honest().sendTo(orderly, 1_000_000));
        twice.forEach(call -> call.honest().sendTo(jumbled, 1_000_000));

        assertThat(jumbled.balances()).isEqualTo(orderly.balances());
    }
}
