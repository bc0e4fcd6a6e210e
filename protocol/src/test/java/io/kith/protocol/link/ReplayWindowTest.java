package io.kith.protocol.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ReplayWindowTest {
    private final ReplayWindow window = new ReplayWindow();

    @Property(seed = "1", tries = 100)
    void acceptsExactlyWhatIsNewAndAmongTheLatest256(@ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        ReplayWindow fresh = new ReplayWindow();
        Set<Long> seen = new HashSet<>();
        long highest = -1;
        for (int i = 0; i < 1000; i++) {
            long sequence = highest + random.nextLong(-300, random.nextInt(50) == 0 ? 700 : 20);
            boolean expected = sequence >= 0 && sequence > highest - 256 && !seen.contains(sequence);

            assertThat(fresh.isFresh(sequence)).isEqualTo(expected);
            if (expected) {
                fresh.mark(sequence);
                seen.add(sequence);
                highest = Math.max(highest, sequence);
            }
        }
    }

    @Test
    void numbersGoOnPastThe32BitsThatAreSent() {
        window.mark(0xffff_fffeL);
        assertThat(window.expand(1)).isEqualTo(0x1_0000_0001L);
        window.mark(0x1_0000_0001L);
        assertThat(window.expand(0xffff_ffff)).isEqualTo(0xffff_ffffL);
    }

    @Test
    void aNumberFromBeforeTheStartIsNotFresh() {
        window.mark(3);
        assertThat(window.isFresh(window.expand(-2))).isFalse();
    }
}
