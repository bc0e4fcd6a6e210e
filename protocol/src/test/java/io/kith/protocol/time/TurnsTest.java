package io.kith.protocol.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TurnsTest {
    @Property(seed = "1", tries = 200)
    void anyStretchGetsItsShareToWithinOne(
            @ForAll @IntRange(min = 0) int serial, @ForAll @IntRange(min = 0, max = 100) int percent) {
        Turns turns = new Turns(serial);
        int taken = 0;
        for (int calls = 1; calls <= 300; calls++) {
            taken += turns.take(percent / 100.0) ? 1 : 0;
            assertThat((double) taken).isCloseTo(calls * percent / 100.0, within(1.0));
        }
    }
}
