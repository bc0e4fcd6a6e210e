package io.kith.tracker.core;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OfferedTest {
    private final Offered offered = new Offered();

    @Test
    void anOfferHoldsForAMinuteFromItsLatestRepeat() {
        offered.add(new int[] {1, 2}, seconds(0));
        offered.add(new int[] {2}, seconds(30));

        assertThat(offered.includes(1, seconds(60))).isTrue();
        assertThat(offered.includes(1, seconds(61))).isFalse();
        assertThat(offered.includes(2, seconds(90))).isTrue();
        assertThat(offered.includes(3, seconds(30))).isFalse();
    }

    @Test
    void aPlayerWhoKeepsAskingLosesTheOldestOffersFirst() {
        for (int answer = 0; answer <= 64; answer++) {
            offered.add(new int[] {answer}, millis(250) * answer);
        }

        assertThat(offered.includes(0, seconds(16))).isFalse();
        assertThat(offered.includes(1, seconds(16))).isTrue();
    }
}
