package io.kith.simulator.workload;

import static io.kith.protocol.time.Nanos.millis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0\t10.5\t30\n12\t0\t20\n0\t22\t0\n",
                "Pings of 2 May\n\n  0  10.5  30\n 12     0  20\n  0    22   0\n",
                "0;10,5;30\r\n12;0;20\r\n0;22;0\r\n",
                "# ms\n0, 10.5, 30,\n12, 0, 20,\nNaN, 22, 0,\n",
                "host,oslo,rome,lima\noslo,0,10.5,30\nrome,12,0,20\nlima,,22,0\n",
                ",0,1,2\n0,0,10.5,30\n1,12,0,20\n2,0,22,0\n",
                ",10.5,30\n12,,20\n0,22,\n"
            })
    void everyWayOfSavingGivesTheSameMatrix(String text) throws IOException {
        assertThat(RoundTripFile.read(file(text), null))
                .isDeepEqualTo(new double[][] {{0, 10.5, 30}, {12, 0, 20}, {0, 22, 0}});
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    0 1 2/1 0/2 1 0  | line 2: there are 2 values, but a square matrix of 3 rows
                    0 5/-1 0         | line 2: value 1 is -1
                    0 5 5/5 0 x/5 5 0 | line 2: value 3 is 'x'
                    x 5 5/5 0 5/5 5 0 | line 1: value 1 is 'x'
                    #REF! 5 5/5 0 5/5 5 0 | line 1: value 1 is '#REF!'
                    0 5/5 0/end      | line 3: there are 1 values
                    0 0.12/0.13 0    | looks like seconds
                    0 0/0 0          | no round trip in the matrix was measured
                    hello            | there is no matrix here
                    """)
    void aFaultIsNamed(String lines, String message) {
        assertThatThrownBy(() -> RoundTripFile.read(file(lines.replace('/', '\n')), null))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theServicesSitAtTheLowestMedianAndGapsAreFilledFromTheOtherDirection() throws IOException {
        double[][] matrix = RoundTripFile.read(file("0 0.05 0.09\n0.01 0 0\n0.09 0.04 0\n"), RoundTripUnit.S);
        Delays delays = Delays.place(matrix, 3, new SplittableRandom(1));
        long[] fromServices = new long[3];
        for (int player = 0; player < 3; player++) {
            fromServices[delays.row(player)] = delays.oneWayNanos(Delays.SERVICES, player);
        }

        assertThat(delays.row(Delays.SERVICES)).isEqualTo(1);
        assertThat(fromServices).containsExactly(millis(5), 0, millis(20));
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("rtt.txt"), text);
    }
}
