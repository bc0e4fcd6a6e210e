package io.kith.sidecar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import org.junit.jupiter.api.Test;

class PlayersTest {
    @Test
    void aCrowdOfStrangersPushesOutOnlyThoseWhoAreOutOfRangeOnEveryChannel() {
        Players players = new Players();
        long ann = players.enter("ann");
        players.enter("ann");
        players.leave("ann");
        long bob = players.enter("bob");
        players.leave("bob");

        for (int i = 0; i < 8192; i++) {
            players.id("stranger " + i);
        }

        assertThat(players.name(ann)).isEqualTo("ann");
        assertThatExceptionOfType(Refusal.class).isThrownBy(() -> players.name(bob));
    }
}
