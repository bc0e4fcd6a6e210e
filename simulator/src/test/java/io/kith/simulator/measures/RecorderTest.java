package io.kith.simulator.measures;

import static io.kith.protocol.time.Nanos.millis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kith.simulator.workload.Uplinks;
import io.kith.simulator.workload.Workload;
import io.kith.simulator.workload.WorkloadBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecorderTest {
    private static final int ALICE = 0;
    private static final int BOBBY = 1;

    @TempDir
    Path folder;

    @Test
    void aCopyIsOwedOnlyAfterASecondInRangeAndUntilTheReceiverLeaves() throws IOException {
        // Bobby walks past at 10 units a second, and is within 20 of Alice from 3 s to 7 s.
        Recorder recorder = new Recorder(pair(second -> 50 - 10 * second).build());
        for (int sequence = 0; sequence < 100; sequence++) {
            recorder.published(ALICE, sequence, at(50 + 100 * sequence));
        }
        Figures figures = recorder.figures();

        assertThat(figures.owedCopies()).isEqualTo(30);
        assertThat(figures.deliveredShare()).isZero();
        assertThat(figures.firstUpdateMs().p50()).isInfinite();
    }

    @Test
    void lateRepeatedAndUnowedCopiesAreNotDelivered() throws IOException {
        Recorder recorder = new Recorder(pair(second -> 5).build());
        recorder.published(ALICE, 0, at(500));
        recorder.delivered(BOBBY, ALICE, 0, at(510), Carrier.DIRECT);
        for (int sequence = 1; sequence <= 4; sequence++) {
            recorder.published(ALICE, sequence, at(2000));
        }
        recorder.delivered(BOBBY, ALICE, 1, at(2020), Carrier.DIRECT);
        recorder.delivered(BOBBY, ALICE, 1, at(2030), Carrier.RELAYED);
        recorder.delivered(BOBBY, ALICE, 2, at(2040), Carrier.RELAYED);
        recorder.delivered(BOBBY, ALICE, 3, at(3000), Carrier.GATEWAY);
        recorder.delivered(BOBBY, ALICE, 4, at(3001), Carrier.DIRECT);
        recorder.gatewaySent(2, at(2500));
        recorder.serverSent(1073);
        Figures figures = recorder.figures();

        assertThat(figures.owedCopies()).isEqualTo(4);
        assertThat(figures.deliveredShare()).isEqualTo(0.75);
        assertThat(figures.directShare()).isEqualTo(0.25);
        assertThat(figures.peerRelayShare()).isEqualTo(0.25);
        assertThat(figures.gatewayShare()).isEqualTo(0.5);
        assertThat(figures.longestGapMs())
                .as("from being owed at 1 s until 2.02 s")
                .isEqualTo(1020);
        assertThat(figures.serverShare()).isEqualTo(0.25);
        assertThat(figures.latencyMs().p50()).isCloseTo(30, within(0.1));
        assertThat(figures.details().gatewayShareBySecond()).startsWith(0.0, 0.0, 0.5, 0.0);
        assertThat(figures.details().sources()).containsExactly(new Figures.Source(4, 3), new Figures.Source(0, 0));
    }

    @Test
    void theFirstUpdateIsTimedFromTheTrueMomentOfEntry() throws IOException {
        // In range from 3.05 s, between two looks.
        Recorder recorder = new Recorder(pair(second -> 81 - 20 * second).build());
        recorder.delivered(ALICE, BOBBY, 0, at(2900), Carrier.GATEWAY);
        recorder.delivered(BOBBY, ALICE, 0, at(3300), Carrier.GATEWAY);
        Figures.FirstUpdate first = recorder.figures().firstUpdateMs();

        assertThat(first.p50()).isZero();
        assertThat(first.p95()).isCloseTo(250, within(1.5));
    }

    @Test
    void nothingIsOwedToACrashedPlayerUntilASecondAfterItsReturn() throws IOException {
        Recorder recorder = new Recorder(pair(second -> 5).build());
        recorder.published(ALICE, 0, at(1500));
        recorder.published(ALICE, 1, at(2900));
        recorder.crashed(BOBBY, at(3000));
        recorder.published(ALICE, 2, at(4000));
        recorder.recovered(BOBBY, at(5000));
        recorder.published(ALICE, 3, at(5900));
        recorder.published(ALICE, 4, at(6100));

        assertThat(recorder.figures().owedCopies()).as("updates 0 and 4").isEqualTo(2);
    }

    @Test
    void theFloorIsWhatAllUplinksTogetherCannotCarry() throws IOException {
        // 64 kbit/s carries 8000 / 1073 = 7.46 of the 10 copies that each owes in a second.
        Recorder recorder =
                new Recorder(pair(second -> 5).uplinks(Uplinks.parse("64")).build());
        for (int sequence = 0; sequence < 100; sequence++) {
            recorder.published(ALICE, sequence, at(50 + 100 * sequence));
            recorder.published(BOBBY, sequence, at(50 + 100 * sequence));
        }

        assertThat(recorder.figures().floorShare()).isCloseTo(0.254, within(0.005));
    }

    @Test
    void grpcPaysForEveryLayerAndForAcknowledgements() {
        assertThat(WireCost.streamMessage(30)).isEqualTo(new WireCost(30 + 5 + 9 + 22 + 52, 52));
        assertThat(WireCost.streamMessage(2000)).isEqualTo(new WireCost(2000 + 5 + 9 + 22 + 2 * 52, 2 * 52));
        assertThat(WireCost.unaryCall(100, 0)).isEqualTo(new WireCost(100 + 29 + 88 + 52, 13 + 10 + 88 + 52));
    }

    /** Ten seconds in which Alice stands at the origin. */
    private WorkloadBuilder pair(IntUnaryOperator bobbyAtSecond) throws IOException {
        StringBuilder rows = new StringBuilder("time,player,x,y\n");
        for (int second = 0; second <= 10; second++) {
            rows.append(second + ",alice,0,0\n" + second + ",bobby," + bobbyAtSecond.applyAsInt(second) + ",0\n");
        }
        return Workload.builder().movement(Files.writeString(folder.resolve("pair.csv"), rows));
    }

    private static long at(int millisOfPlay) {
        return Workload.START + millis(millisOfPlay);
    }
}
