package io.kith.simulator.broadcast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.time.Nanos;
import io.kith.simulator.broadcast.Trial.Faults;
import io.kith.simulator.workload.Workload;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrialTest {
    /** The expected figures are an independent model's, of one overlay of 500 players. */
    @ParameterizedTest
    @CsvSource({
        "FLOOD,1,3.9,2.97",
        "PROBABILISTIC,0.92,4.2,2.12",
        "FIXED_PROBABILITY,0.91,4.4,2.04",
        "FIXED_FANOUT,0.71,4.9,1.19"
    })
    void theBaselinesAgreeWithAnIndependentModel(Protocol protocol, double reached, double hops, double copies) {
        List<Spread> runs = IntStream.range(0, 3)
                .mapToObj(seed -> play(protocol, 500, Faults.NONE, seed))
                .toList();

        assertThat(runs.stream().mapToDouble(Spread::coverage).sum() / 3).isCloseTo(reached, withinPercentage(6));
        assertThat(runs.stream().mapToDouble(Spread::meanHops).sum() / 3).isCloseTo(hops, withinPercentage(6));
        assertThat(runs.stream().mapToDouble(Spread::payloadCopiesPerPlayer).sum() / 3)
                .isCloseTo(copies, withinPercentage(8));
    }

    @Test
    void theDefaultReachesEveryoneForUnderHalfOfFloodingsBytes() {
        Spread spread = play(Protocol.DEFAULT, 150, Faults.NONE, 1);

        assertThat(spread.coverage()).isOne();
        assertThat(spread.repeatedDeliveries()).isZero();
        assertThat(spread.payloadCopiesPerPlayer()).isBetween(0.99, 1.1);
        assertThat(spread.bytesPerPlayer())
                .isBetween(400.0, play(Protocol.FLOOD, 150, Faults.NONE, 1).bytesPerPlayer() / 2);
        assertThat(spread.meanHops()).isLessThan(5);
        assertThat(spread.maxLinks()).isEqualTo(16);
        assertThat(spread.gatewayShare()).isLessThan(0.01);
    }

    @ParameterizedTest
    @CsvSource({"0.1,0,90", "0,0.1,100"})
    void underLossItOutlivesCrashedHubsAndDroppersWhereFloodingDoesNot(double crash, double droppers, int living) {
        Faults faults = new Faults(0.05, crash, droppers, 0);

        Spread spread = play(Protocol.DEFAULT, 100, faults, 1);

        assertThat(spread.livingPlayers()).isEqualTo(living);
        assertThat(spread.coverage()).isOne();
        assertThat(spread.repeatedDeliveries()).isZero();
        assertThat(spread.gatewayShare()).isLessThan(0.05);
        assertThat(play(Protocol.FLOOD, 100, faults, 1).coverage()).isLessThan(0.999);
    }

    @Test
    void aSeedRepeatsARun() {
        Faults faults = new Faults(0.05, 0.1, 0.1, 0.1);

        assertThat(play(Protocol.DEFAULT, 30, faults, 7)).isEqualTo(play(Protocol.DEFAULT, 30, faults, 7));
    }

    private static Spread play(Protocol protocol, int players, Faults faults, long seed) {
        Trial.World world = new Trial.World(
                Workload.builder().crowdSize(players).durationSeconds(1).build().players(),
                (from, to) -> Nanos.millis(25),
                Sharing.SHARING_ANYONE);
        return new Trial(protocol, 0.8, world, new Trial.Load(100, 10, 200), faults, seed).play();
    }
}
