package io.kith.gateway.fanout;

import static io.kith.gateway.fanout.Arena.HOP;
import static io.kith.gateway.fanout.Arena.STATE;
import static io.kith.protocol.time.Nanos.millis;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.gateway.TestPlayer;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrainsTest {
    private final Arena arena = new Arena();
    private final Arena.Site site = arena.site();
    private final TestPlayer source = site.seat();
    private final TestPlayer receiver = site.seat();

    TrainsTest() {
        arena.route(source, STATE, List.of(receiver));
        arena.settle();
    }

    @Test
    void aBusyGatewayHoldsLargeUpdatesSoThatTheyLeaveTogether() {
        makeBusy();
        long firstAt = arena.now;
        source.publish(STATE, 1000, arena.now);
        arena.advance(millis(2));
        source.publish(STATE, 1000, arena.now);
        arena.settle();

        // Three quarters of the channel's hold.
        assertThat(receiver.arrivals).isEqualTo(Collections.nCopies(2, firstAt + 2 * HOP + millis(3)));
    }

    @Test
    void aTrainLeavesAsSoonAsItIsFull() {
        makeBusy();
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
        makeBusy();
        arena.advance(millis(200));
        long sentAt = arena.now;
        source.publish(STATE, 1000, sentAt);
        arena.settle();

        assertThat(receiver.arrivals).containsExactly(sentAt + 2 * HOP);
    }

    /** Sends 6,000 datagrams within one of the fifths of a second by which a gateway judges itself. */
    private void makeBusy() {
        arena.advance(millis(210) - arena.now % millis(200));
        List<TestPlayer> crowd = site.seat(100);
        crowd.subList(0, 3).forEach(talker -> arena.route(talker, STATE, crowd));
        for (int i = 0; i < 21; i++) {
            crowd.subList(0, 3).forEach(talker -> talker.publish(STATE, 600, arena.now));
        }
        arena.advance(millis(200));
    }
}
