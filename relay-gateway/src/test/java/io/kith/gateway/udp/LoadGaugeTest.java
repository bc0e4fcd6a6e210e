package io.kith.gateway.udp;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class LoadGaugeTest {
    private long cpuNanos = seconds(3);
    private final LoadGauge gauge = new LoadGauge(() -> cpuNanos);

    @Test
    void startingUpDoesNotCountAsLoad() {
        assertThat(gauge.read(millis(1))).isCloseTo(0, within(1e-6));
    }

    @Test
    void eachReadingCoversOnlyTheTimeSinceTheLast() {
        gauge.read(0);
        cpuNanos += millis(150);
        assertThat(gauge.read(millis(200))).isEqualTo(0.75);
        cpuNanos += millis(40);
        assertThat(gauge.read(millis(600))).isEqualTo(0.1);
    }
}
