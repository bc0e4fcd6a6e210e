package io.kith.protocol.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleBiFunction;
import java.util.random.RandomGenerator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CoordinateTest {
    @Test
    void coordinatesLearnToPredictRoundTripsThatTheyNeverMeasured() {
        RandomGenerator random = new SplittableRandom(1);
        int hosts = 40;
        double[] x = random.doubles(hosts, 0, 150).toArray();
        double[] y = random.doubles(hosts, 0, 150).toArray();
        double[] access = random.doubles(hosts, 2, 20).toArray();
        ToDoubleBiFunction<Integer, Integer> truth =
                (i, j) -> Math.hypot(x[i] - x[j], y[i] - y[j]) + access[i] + access[j];
        Coordinate[] learned = new Coordinate[hosts];
        Arrays.fill(learned, Coordinate.UNKNOWN);

        // Hosts measure only those an odd number of places away, and are judged on the others.
        for (int sample = 0; sample < 600 * hosts; sample++) {
            int i = sample % hosts;
            int j = (i + 1 + 2 * random.nextInt(hosts / 2)) % hosts;
            learned[i] = learned[i].after(truth.applyAsDouble(i, j), Coordinate.unpack(learned[j].pack()), random);
        }

        List<Double> errors = new ArrayList<>();
        for (int i = 0; i < hosts; i++) {
            for (int j = i + 2; j < hosts; j += 2) {
                errors.add(Math.abs(learned[i].roundTripMillis(learned[j]) / truth.applyAsDouble(i, j) - 1));
            }
        }
        Collections.sort(errors);
        assertThat(errors.get(errors.size() / 2)).isLessThan(0.1);
    }

    @Property(seed = "1")
    void anyClaimedCoordinateLeavesOursUsable(
            @ForAll long ours, @ForAll long theirs, @ForAll @IntRange(max = 5000) int millis) {
        Coordinate after = Coordinate.unpack(ours).after(millis, Coordinate.unpack(theirs), new SplittableRandom(1));

        assertThat(after.roundTripMillis(Coordinate.UNKNOWN)).isFinite();
        assertThat(after.height()).isNotNegative();
        assertThat(after.error()).isBetween(0.0, 1.0);
    }

    @Test
    void packingKeepsTenthsOfAMillisecondAndSaturates() {
        assertThat(Coordinate.UNKNOWN.pack()).isZero();
        assertThat(Coordinate.unpack(new Coordinate(-12.34, 1e9, 5, 0.5).pack()))
                .isEqualTo(new Coordinate(-12.3, 3276.7, 5, 0.5));
    }
}
