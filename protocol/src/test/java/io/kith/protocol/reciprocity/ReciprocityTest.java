package io.kith.protocol.reciprocity;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReciprocityTest {
    @ParameterizedTest
    @CsvSource({"0, 0, 0, 0, 0", "2, 4, 6, 0.25, 0", "3, 6, 9, 0.25, 0.25", "5, 5, 5, 1, 1"})
    void closenessIsOverlapOverUnionAndIsHiddenBelowThreeSharedFriends(
            int shared, int one, int other, double closeness, double shown) {
        assertThat(Reciprocity.closeness(shared, one, other)).isEqualTo(closeness);
        assertThat(Reciprocity.closenessShown(shared, one, other)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 0.5", "300, 100, 0.75", "0, 1, 0", "9223372036854775807, 9223372036854775807, 0.5"})
    void aRatioIsTheShareGiven(long given, long taken, double ratio) {
        assertThat(Reciprocity.contributionRatio(given, taken)).isEqualTo(ratio);
    }

    @ParameterizedTest
    @CsvSource({"0, 0.25", "1, 0.75", "0.25, 0.375"})
    void closenessMovesTheIndexFromTheRecordWithEveryoneToTheRecordWithUs(double closeness, double index) {
        assertThat(Reciprocity.index(closeness, 0.25, 0.75)).isEqualTo(index);
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 0, 0, 0.5", "0, 0, 0, 8, 0.1", "0, 0, 8, 0, 0.1", "2, 0, 0, 0, 0.75", "1, 4, 1, 2, 0.6"})
    void priorityRisesWithLendingAndPointsAndFallsWithAnyUse(
            long givenMb, long pointsMb, long takenMb, long gatewayMb, double priority) {
        long mb = 1_000_000;
        assertThat(Reciprocity.gatewayPriority(givenMb * mb, pointsMb * mb, takenMb * mb, gatewayMb * mb))
                .isEqualTo(priority);
    }
}
