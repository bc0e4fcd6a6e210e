package io.kith.gateway.budget;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.kith.protocol.wire.DatagramSink;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BudgetTest {
    private static final int FRAME_BYTES = 500;
    private static final int WIRE_BYTES = 557;

    private final Budget budget = new Budget();
    private final List<Flow> flows = IntStream.range(0, 100).mapToObj(Flow::new).toList();
    private final int[] passed = new int[100];
    private long now;

    @Property(tries = 30, seed = "1")
    void anyOverloadIsHeldToTheBudgetInOrderOfRankAndCutsNobodyOff(
            @ForAll @IntRange(min = 5, max = 95) int percentOfNeed, @ForAll long seed) {
        double[] ranks = new SplittableRandom(seed).doubles(100).toArray();
        long limit = 1000L * WIRE_BYTES * percentOfNeed / 100;
        budget.limit((double) limit, now);

        // The first updates pass before any overload can be seen, whatever their rank.
        long spent = run(1, ranks);
        Arrays.fill(passed, 0);
        spent += run(59, ranks);

        assertThat(spent).isCloseTo(60 * limit, withinPercentage(2));
        assertThat(IntStream.of(passed).min().orElseThrow()).isGreaterThan(5);
        for (int i = 0; i < 100; i++) {
            for (int j = 0; j < 100; j++) {
                // Near equals may fare either way.
                if (ranks[i] > ranks[j] + 0.05) {
                    assertThat(passed[i]).isGreaterThanOrEqualTo(passed[j] - 1);
                }
            }
        }
    }

    @Test
    void aSurgeAfterALongQuietCannotSpendTheQuietsBudget() {
        budget.limit(200_000, now);
        now += seconds(3600);

        assertThat(run(2, new double[100])).isLessThan(520_000);
    }

    @Test
    void controlTrafficLeavesLessForUpdates() {
        budget.limit(200_000, now);
        long updates = 0;
        for (int second = 0; second < 60; second++) {
            budget.spent(40_000, DatagramSink.Load.CONTROL);
            updates += run(1, new double[100]);
        }

        assertThat(updates).isCloseTo(60 * 160_000L, withinPercentage(2));
    }

    @Test
    void streamsAreWholeAgainSoonAfterTheBudgetIsRaised() {
        budget.limit(100_000, now);
        run(10, new double[100]);
        budget.limit(700_000, now);
        run(1, new double[100]);

        assertThat(run(5, new double[100])).isEqualTo(5 * 1000 * WIRE_BYTES);
    }

    /** Each flow offers ten updates a second. Returns the bytes sent. */
    private long run(int seconds, double[] ranks) {
        long spent = 0;
        for (int i = 0; i < seconds * 1000; i++) {
            now += millis(1);
            if (budget.allows(flows.get(i % 100), ranks[i % 100], FRAME_BYTES, now)) {
                budget.spent(WIRE_BYTES, new DatagramSink.Load(1, FRAME_BYTES));
                spent += WIRE_BYTES;
                passed[i % 100]++;
            }
        }
        return spent;
    }
}
