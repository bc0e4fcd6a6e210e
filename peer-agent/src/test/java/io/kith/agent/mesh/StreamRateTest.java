package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class StreamRateTest {
    /** The headers of a relayed copy over IPv4. */
    private static final int HEADERS = 28 + 57;

    private final StreamRate rate = new StreamRate();
    private long now;

    @Test
    void jitterDoesNotChangeIt() {
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            rate.record(1000, millis(100L * i + random.nextInt(60)));
            assertThat(rate.bytesPerSecond()).isEqualTo(10 * (1000 + HEADERS));
        }
    }

    @Test
    void aFasterStreamIsNoticedWithinHalfASecond() {
        publish(80, 20, 25);

        assertThat(rate.bytesPerSecond()).isEqualTo(50 * (80 + HEADERS));
    }

    @Test
    void silencesBetweenSpurtsHardlyLowerIt() {
        for (int spurt = 0; spurt < 10; spurt++) {
            publish(80, 20, 100);
            now += seconds(8);
        }

        assertThat(rate.bytesPerSecond()).isBetween(47 * (80 + HEADERS), 50 * (80 + HEADERS));
    }

    @Test
    void aSlowStreamIsLearnedInTheEnd() {
        publish(500, 1000, 30);

        assertThat(rate.bytesPerSecond()).isEqualTo(500 + HEADERS);
    }

    private void publish(int bytes, long intervalMillis, int count) {
        for (int i = 0; i < count; i++) {
            now += millis(intervalMillis);
            rate.record(bytes, now);
        }
    }
}
