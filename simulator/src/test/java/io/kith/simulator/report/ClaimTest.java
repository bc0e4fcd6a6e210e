package io.kith.simulator.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kith.simulator.baselines.Policy;
import io.kith.simulator.report.Claim.Finding;
import io.kith.simulator.report.Claim.Verdict;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClaimTest {
    @Test
    void rankCorrelationIgnoresScaleAndSharesTiedRanks() {
        // One swap among five: 1 - 6 * 2 / (5 * 24).
        assertThat(series(1, 30, 20, 400, 5000).rankCorrelation()).isCloseTo(0.9, within(1e-12));
        // The ranks 1.5, 1.5, 3.5, 3.5 against 1 to 4: 4 / sqrt(4 * 5).
        assertThat(series(0, 0, 7, 7).rankCorrelation()).isCloseTo(4 / Math.sqrt(20), within(1e-12));
    }

    @Test
    void aTrendHoldsOnlyInItsOwnDirectionAndWithEnoughPoints() {
        Series rising = series(IntStream.range(0, 20).asDoubleStream().toArray());

        assertThat(Finding.correlation(rising, 1).verdict()).isEqualTo(Verdict.HELD);
        assertThat(Finding.correlation(rising, -1).verdict()).isEqualTo(Verdict.NOT_HELD);
        assertThat(Finding.correlation(series(1, 2, 3), 1).verdict()).isEqualTo(Verdict.NOT_HELD);
        assertThat(Finding.correlation(series(1, 1, 1), 1).verdict()).isEqualTo(Verdict.UNTESTED);
    }

    private static Series series(double... values) {
        return Series.inOrder(Policy.PUBLISHED.label(), values);
    }
}
