package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.Sharing;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A stream is planned for ten updates a second until it is measured, so a faster one fills its own uplink at first. */
class FastStartTest {
    @ParameterizedTest
    @CsvSource({
        "20, 1000, 512, 4",
        "20, 1000, 1000, 9",
        "30, 1000, 1000, 8",
        "30, 500, 512, 8",
        "60, 400, 1000, 10",
        "60, 200, 512, 10"
    })
    void aRelayIsNotBlamedForTheSourcesOwnQueue(int hertz, int bytes, int uplinkKbps, int audience) {
        for (int seed = 1; seed <= 8; seed++) {
            Playground world = new Playground(Sharing.SHARING_ANYONE, new FreeSuite(), 0, seed);
            world.lender("relay", 5000).at(0);
            List<Gamer> listeners = world.listeners(audience, 0);
            world.advance(seconds(1) + millis(13L * seed));
            Gamer source = world.join("source", uplinkKbps).at(0);
            world.advance(millis(150L * seed));
            source.streaming(Playground.STATE, bytes, seconds(1) / hertz);
            world.advance(seconds(6));
            world.forgetArrivals();

            world.advance(seconds(2));

            assertThat(world.gatewayCopies).as("seed %d", seed).isZero();
            assertThat(listeners)
                    .allSatisfy(each -> assertThat(each.updates()).hasSizeBetween(2 * hertz - 2, 2 * hertz + 2));
        }
    }
}
