package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.protocol.rpc.Sharing;
import io.kith.tracker.core.WorldSpec;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A crowd in which nobody has uplink to spare: each has 13 receivers, and room for 5 copies. */
class StakeTest {
    private final Playground world = new Playground();
    private final List<Gamer> lenders = crowd("lender", 10, 2000);
    private final List<Gamer> freeRiders = crowd("free rider", 4, 0);

    @Test
    void withNoBudgetNobodyLendsWhatItsOwnStreamCouldUse() {
        world.advance(seconds(3));
        long before = lent();
        world.advance(seconds(10));

        assertThat(lent()).isEqualTo(before);
    }

    @Test
    void overBudgetThoseWhoAreWillingToLendEarnCreditAndLoseLessThanHalfAsMuch() {
        // The gateway would send 14 x 9 copies, ten times a second: 1.35 MB. It may send two thirds.
        WorldSpec spec = world.platform.world();
        world.platform.putWorld(new WorldSpec(spec.name(), spec.sharing(), spec.channels(), 900_000, 0, 1));
        for (int second = 0; second < 70; second++) {
            world.advance(seconds(1));
            world.forgetArrivals();
        }
        world.advance(seconds(20));

        assertThat(lenders)
                .allMatch(each -> world.platform.ledger().balance(each.name).givenBytes() > 0);
        assertThat(lost(lenders)).isLessThan(lost(freeRiders) / 2);
        assertThat(lost(freeRiders)).isLessThan(0.7);
    }

    private double lost(List<Gamer> sources) {
        long arrived = sources.stream()
                .mapToLong(source -> world.gamers.stream()
                        .mapToLong(each -> each.updates(source, "state").size())
                        .sum())
                .sum();
        return 1 - arrived / (sources.size() * 13 * 200.0);
    }

    private long lent() {
        return lenders.stream().mapToLong(each -> each.stats().lentBytes()).sum();
    }

    private List<Gamer> crowd(String name, int count, int lendKbps) {
        return IntStream.range(0, count)
                .mapToObj(i -> world.join(name + " " + i, 512, lendKbps, Sharing.SHARING_ANYONE)
                        .at(i)
                        .streaming())
                .toList();
    }
}
