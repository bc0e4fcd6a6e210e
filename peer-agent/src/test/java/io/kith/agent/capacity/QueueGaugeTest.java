package io.kith.agent.capacity;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class QueueGaugeTest {
    @Property(seed = "1", tries = 20)
    void itReadsTheQueueOnTheWayOutWhateverTheOtherClockAndTheWayBackDo(
            @ForAll int offsetMicros, @ForAll @IntRange(min = -200, max = 200) int driftPpm, @ForAll long seed) {
        Random random = new Random(seed);
        QueueGauge gauge = new QueueGauge();
        // Two hours, in which a clock of 32 bits wraps.
        for (int second = 0; second < 7200; second++) {
            boolean quiet = second % 10 == 0;
            long out = quiet || random.nextBoolean() ? 0 : millis(random.nextInt(500));
            long back = quiet ? 0 : millis(random.nextInt(500));
            long arrivedAt = seconds(second) + millis(20) + out;
            int arrivedMicros = offsetMicros + (int) (long) (arrivedAt / 1000.0 * (1 + driftPpm / 1e6));

            long read = gauge.queueNanos(seconds(second), arrivedMicros, arrivedAt + millis(30) + back);

            assertThat(Math.abs(read - out)).isLessThan(millis(3));
        }
    }
}
