package io.kith.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdsTest {
    @Test
    void theLimitCountsCharactersOfAnyScript() {
        assertThat(Ids.fault("😀".repeat(128))).isEmpty();
        assertThat(Ids.fault("a".repeat(129))).contains("is longer than 128 characters");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a\nb", "a\0", "\uD83D", "\u0085"})
    void emptyIdsControlCharactersAndBrokenPairsAreRefused(String id) {
        assertThat(Ids.fault(id)).isPresent();
    }
}
