package io.kith.simulator.measures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kith.simulator.workload.Player;
import io.kith.simulator.workload.Position;
import io.kith.simulator.workload.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwedCopiesTest {
    @ParameterizedTest
    @CsvSource({"movement-black-gold.csv, 200, 2830000", "movement-korengal.csv, 75, 1110000"})
    void recordedMatchesOweWhatAnIndependentCountFound(String name, double radius, long expected) {
        Path file = Path.of("../../shared/data", name);
        assumeTrue(Files.exists(file), "The recordings are other people's, and are not part of the project");

        assertThat(owedCopies(Workload.builder().movement(file).radius(radius).build()))
                .isCloseTo(expected, withinPercentage(3));
    }

    @ParameterizedTest
    @CsvSource({"240, 1, 600", "100, 1, 600", "480, 1, 300"})
    void aCrowdOfAnySizeGivesAPlayerFourToEightReceivers(int players, long seed, int seconds) {
        Workload crowd = Workload.builder()
                .crowdSize(players)
                .seed(seed)
                .durationSeconds(seconds)
                .build();

        assertThat(owedCopies(crowd) / (10.0 * players * seconds)).isBetween(4.0, 8.0);
    }

    private static long owedCopies(Workload workload) {
        Recorder recorder = new Recorder(workload);
        long interval = workload.state().intervalNanos();
        List<Player> byPhase = workload.players().stream()
                .sorted(Comparator.comparingLong(player -> player.firstUpdateAt() % interval))
                .toList();
        Position position = new Position();
        for (long round = 0; round * interval < workload.end(); round++) {
            for (Player player : byPhase) {
                long now = round * interval + player.firstUpdateAt() % interval;
                if (workload.locate(player.index(), now, position)) {
                    recorder.published(player.index(), workload.state(), false, now);
                }
            }
        }
        return recorder.figures(GatewayLoad.NONE).owedCopies();
    }
}
