package io.kith.gateway.fanout;

import static io.kith.gateway.fanout.Arena.HOP;
import static io.kith.gateway.fanout.Arena.STATE;
import static io.kith.protocol.time.Nanos.millis;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.gateway.TestPlayer;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainsTest {
    private final Arena arena = new Arena();
    private final Arena.Site site = arena.site();
    private final TestPlayer source = site.seat();
    private final TestPlayer receiver = site.seat();

    TrainsTest() {
        arena.route(source, STATE, List.of(receiver));
        arena.settle();
    }

    @ParameterizedTest
    @CsvSource({"0.2, 1400", "0.6, 1400", "0.75, 2000", "1.0, 3600"})
    void theBusierAGatewayTheLongerItHoldsLargeUpdatesSoThatTheyLeaveTogether(double load, long heldMicros) {
        site.gateway.setLoad(load);
        long firstAt = arena.now;
        source.publish(STATE, 1000, arena.now);
        arena.advance(millis(1));
        source.publish(STATE, 1000, arena.now);
        arena.settle();

        assertThat(receiver.arrivals).isEqualTo(Collections.nCopies(2, firstAt + 2 * HOP + 1000 * heldMicros));
    }

    @Test
    void aTrainLeavesAsSoonAsItIsFull() {
        site.gateway.setLoad(1);
        long sentAt = arena.now;
        for (int i = 0; i < 20; i++) {
            source.publish(STATE, 1000, sentAt);
        }
        arena.settle();

        assertThat(receiver.arrivals)
                .hasSize(20)
                .filteredOn(at -> at == sentAt + 2 * HOP)
                .hasSize(13);
    }

    @Test
    void aGatewayThatIsCalmAgainHoldsNoLargeUpdate() {
        site.gateway.setLoad(1);
        site.gateway.setLoad(0.1);
        long sentAt = arena.now;
        source.publish(STATE, 1000, sentAt);
        arena.settle();

        assertThat(receiver.arrivals).containsExactly(sentAt + 2 * HOP);
    }
}
