package io.kith.agent.gossip;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.Event;
import io.kith.protocol.time.Nanos;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ChronicleTest {
    @Property(tries = 20, seed = "6")
    void everyEventStaysSeenAndFewAreHeld(@ForAll long seed, @ForAll @IntRange(min = 1, max = 200) int spacingMillis) {
        SplittableRandom random = new SplittableRandom(seed);
        Chronicle chronicle = new Chronicle();
        long[] dates = new long[6000];

        for (int id = 0; id < dates.length; id++) {
            dates[id] = 100_000 + (long) id * spacingMillis + random.nextInt(-30_000, 10_000);
            chronicle.add(id, dates[id], Event.getDefaultInstance(), Nanos.millis((long) id * spacingMillis));
        }

        assertThat(IntStream.range(0, dates.length))
                .allMatch(id -> chronicle.find(id) != null || chronicle.mayHaveForgotten(dates[id]));
        assertThat(IntStream.range(0, dates.length)
                        .filter(id -> chronicle.find(id) != null)
                        .count())
                .isLessThanOrEqualTo(4096);
    }
}
