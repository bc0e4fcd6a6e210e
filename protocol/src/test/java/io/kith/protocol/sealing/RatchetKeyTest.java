package io.kith.protocol.sealing;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.Vectors;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.rpc.StreamKey;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RatchetKeyTest {
    private final RatchetKey key = RatchetKey.of(
            StreamKey.newBuilder().setId(7).setKey(Vectors.string("stream.key")).build(), new StandardSuite());

    @Test
    void sealsAndStepsAsDocumented() {
        assertThat(key.seal(2, 1000, 60_000, Vectors.bytes("payload"))).isEqualTo(Vectors.update());
        assertThat(key.open(Vectors.update())).isEqualTo(Vectors.bytes("payload"));
        assertThat(key.advanceTo(8).message(2).getKey()).isEqualTo(Vectors.string("stream.next-key"));
    }

    @ParameterizedTest
    @CsvSource({"6, false", "7, true", "255, true", "256, false", "-2147483648, false"})
    void leadsOnlyToLaterStepsOfItsOwnGeneration(int id, boolean leads) {
        assertThat(key.leadsTo(id)).isEqualTo(leads);
    }

    @Test
    void theNextGenerationOwesNothingToThisKey() {
        RatchetKey unrelated = RatchetKey.first(new StandardSuite(), new SplittableRandom(1));

        assertThat(key.nextGeneration(new SplittableRandom(2)).message(0))
                .isEqualTo(unrelated.nextGeneration(new SplittableRandom(2)).message(0))
                .extracting(StreamKey::getId)
                .isEqualTo(256);
    }
}
