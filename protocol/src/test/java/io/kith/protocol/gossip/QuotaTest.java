package io.kith.protocol.gossip;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QuotaTest {
    private final Quota quota = new Quota();

    @Test
    void originsStopAtAHundredAndForwardersAtAHundredAndFifty() {
        IntStream.range(0, 100).forEach(player -> quota.count("player " + player, 0, 0));
        assertThat(quota.maySend("alice", 4999)).isFalse();
        assertThat(quota.mayForward("alice", 4999)).isTrue();

        IntStream.range(0, 50).forEach(player -> quota.count("player " + player, 0, 0));
        assertThat(quota.mayForward("alice", 4999)).isFalse();
        assertThat(quota.maySend("alice", 5000)).isTrue();
    }

    @Test
    void playersCannotCrowdOutTheBackendWhichHasALimitOfItsOwn() {
        IntStream.range(0, 150).forEach(player -> quota.count("player " + player, 0, 0));
        IntStream.range(0, 24).forEach(event -> quota.count(Events.BACKEND, 0, 0));
        assertThat(quota.mayForward(Events.BACKEND, 0)).isTrue();

        quota.count(Events.BACKEND, 0, 0);
        assertThat(quota.mayForward(Events.BACKEND, 0)).isFalse();
    }

    @Test
    void aWindowIsRememberedWhileAnEventOfItsCouldStillCome() {
        IntStream.range(0, 10).forEach(event -> quota.count("alice", 4999, 4999));

        quota.count("bob", 34_999, 34_999);

        assertThat(quota.mayForward("alice", 4999)).isFalse();
    }
}
