package io.kith.gateway.fanout;

import static io.kith.gateway.fanout.Arena.STATE;
import static io.kith.protocol.time.Nanos.millis;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.gateway.TestPlayer;
import io.kith.protocol.rpc.Route;
import io.kith.protocol.rpc.ToGateway;
import io.kith.protocol.rpc.WorldRules;
import io.kith.protocol.wire.Drop;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesTest {
    private final Arena arena = new Arena();
    private final Arena.Site site = arena.site();
    private final TestPlayer first = site.seat();
    private final TestPlayer second = site.seat();
    private final TestPlayer third = site.seat();
    private final Route.Builder toBoth = Route.newBuilder().addAllReceivers(List.of(2, 3));

    @Test
    void aReceiverWithADivisorGetsItsOwnShareOfTheUpdates() {
        first.route(toBoth.addAllDivisors(List.of(0, 4)), arena.now);
        for (int i = 0; i < 8; i++) {
            first.publish(STATE, 10, arena.now);
        }
        arena.settle();

        assertThat(second.heardFrom(first)).hasSize(8);
        assertThat(third.heardFrom(first)).containsExactly(1, 5);
    }

    @Test
    void aRouteWithTooFewDivisorsIsRefused() {
        first.route(toBoth.addDivisors(2), arena.now);
        arena.settle();

        assertThat(site.drops(Drop.MALFORMED)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"true, 900, 1", "true, 1100, 0", "false, 100, 0"})
    void aRouteMayAskOnceForAFreshUpdateThatCameBeforeIt(boolean withLatest, int ageMillis, int copies) {
        first.publish(STATE, 10, arena.now);
        arena.advance(millis(ageMillis));
        first.route(toBoth.setWithLatest(withLatest), arena.now);
        first.route(toBoth, arena.now);
        arena.settle();

        assertThat(second.updates).hasSize(copies);
    }

    @ParameterizedTest
    @CsvSource({"0", "20"})
    void anUpdateWaitsForCompanyAsLongAsItsChannelAllows(int holdMillis) {
        WorldRules.Builder rules = Arena.rules(Arena.WORLD);
        rules.getChannelsBuilder(STATE).setHoldMicros(1000 * holdMillis);
        site.tell(ToGateway.newBuilder().addWorlds(rules));
        first.route(toBoth, arena.now);
        arena.settle();
        long sentAt = arena.now;
        first.publish(STATE, 10, sentAt);
        arena.settle();

        assertThat(second.arrivals).containsExactly(sentAt + 2 * Arena.HOP + millis(holdMillis));
    }
}
