package io.kith.simulator.measures;

import static io.kith.protocol.time.Nanos.millis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.kith.simulator.workload.Channel;
import io.kith.simulator.workload.Profile;
import io.kith.simulator.workload.Uplinks;
import io.kith.simulator.workload.Workload;
import io.kith.simulator.workload.WorkloadBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecorderTest {
    private static final int ALICE = 0;
    private static final int BOBBY = 1;

    private static final List<Channel> SOCIAL =
            Workload.builder().profile(Profile.SOCIAL).crowdSize(2).build().channels();
    private static final Channel STATE = SOCIAL.get(0);
    private static final Channel VOICE = SOCIAL.get(1);
    private static final Channel PARTY = SOCIAL.get(2);

    @TempDir
    Path folder;

    @Test
    void aCopyIsOwedOnlyAfterASecondInRangeAndUntilTheReceiverLeaves() throws IOException {
        // Bobby walks past at 10 units a second, and is within 20 of Alice from 3 s to 7 s.
        Recorder recorder = new Recorder(pair(second -> 50 - 10 * second).build());
        for (int sequence = 0; sequence < 100; sequence++) {
            recorder.published(ALICE, STATE, false, at(50 + 100 * sequence));
        }
        Figures figures = recorder.figures(GatewayLoad.NONE);

        assertThat(figures.owedCopies()).isEqualTo(30);
        assertThat(figures.deliveredShare()).isZero();
        assertThat(figures.firstUpdateMs().p50()).isInfinite();
    }

    @Test
    void lateRepeatedAndUnowedCopiesAreNotDelivered() throws IOException {
        Recorder recorder = new Recorder(pair(second -> 5).build());
        recorder.delivered(BOBBY, recorder.published(ALICE, STATE, false, at(500)), at(510), Carrier.DIRECT);
        int[] stamps = new int[4];
        Arrays.setAll(stamps, unused -> recorder.published(ALICE, STATE, false, at(2000)));
        recorder.delivered(BOBBY, stamps[0], at(2020), Carrier.DIRECT);
        recorder.delivered(BOBBY, stamps[0], at(2030), Carrier.RELAYED);
        recorder.delivered(BOBBY, stamps[1], at(2040), Carrier.RELAYED);
        recorder.delivered(BOBBY, stamps[2], at(3000), Carrier.GATEWAY);
        recorder.delivered(BOBBY, stamps[3], at(3001), Carrier.DIRECT);
        recorder.gatewaySent(2, at(2500));
        recorder.serverSent(1073);
        Figures figures = recorder.figures(GatewayLoad.NONE);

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
        recorder.delivered(ALICE, recorder.published(BOBBY, STATE, false, at(2890)), at(2900), Carrier.GATEWAY);
        recorder.delivered(BOBBY, recorder.published(ALICE, STATE, false, at(3290)), at(3300), Carrier.GATEWAY);
        Figures.FirstUpdate first = recorder.figures(GatewayLoad.NONE).firstUpdateMs();

        assertThat(first.p50()).isZero();
        assertThat(first.p95()).isCloseTo(250, within(1.5));
    }

    @Test
    void nothingIsOwedToACrashedPlayerUntilASecondAfterItsReturn() throws IOException {
        Recorder recorder = new Recorder(pair(second -> 5).build());
        recorder.published(ALICE, STATE, false, at(1500));
        recorder.published(ALICE, STATE, false, at(2900));
        recorder.crashed(BOBBY, at(3000));
        recorder.published(ALICE, STATE, false, at(4000));
        recorder.recovered(BOBBY, at(5000));
        recorder.published(ALICE, STATE, false, at(5900));
        recorder.published(ALICE, STATE, false, at(6100));

        assertThat(recorder.figures(GatewayLoad.NONE).owedCopies())
                .as("updates 0 and 4")
                .isEqualTo(2);
    }

    @Test
    void theFloorIsWhatAllUplinksTogetherCannotCarry() throws IOException {
        // 64 kbit/s carries 8000 / 1073 = 7.46 of the 10 copies that each owes in a second.
        Recorder recorder =
                new Recorder(pair(second -> 5).uplinks(Uplinks.parse("64")).build());
        for (int sequence = 0; sequence < 100; sequence++) {
            recorder.published(ALICE, STATE, false, at(50 + 100 * sequence));
            recorder.published(BOBBY, STATE, false, at(50 + 100 * sequence));
        }

        assertThat(recorder.figures(GatewayLoad.NONE).floorShare()).isCloseTo(0.254, within(0.005));
    }

    @Test
    void voiceIsOwedWithinATenthOfTheRadiusAndAPartysAtAnyDistance() throws IOException {
        // Bobby stands 1 from Alice until 3 s, 5 from her at 4 to 6 s, and then far away.
        Recorder recorder = new Recorder(pair(second -> second <= 3 ? 1 : second <= 6 ? 5 : 900)
                .profile(Profile.SOCIAL)
                .build());
        for (int millis : new int[] {500, 2000, 5000, 8000}) {
            SOCIAL.forEach(channel -> recorder.published(ALICE, channel, false, at(millis)));
        }

        assertThat(recorder.figures(GatewayLoad.NONE).channels().values())
                .extracting(Figures.OfChannel::owedCopies)
                .containsExactly(2L, 1L, 3L);
    }

    @Test
    void aPartyLastsWhileAMemberIsOutOfTheWorldAndEndsWithItsLastRow() throws IOException {
        Path rows = Files.writeString(folder.resolve("gap.csv"), """
                time,player,x,y
                0,alice,0,0
                1,alice,0,0
                9,alice,0,0
                0,bobby,0,0
                1,bobby,0,0
                6,bobby,0,0
                """);
        Recorder recorder = new Recorder(
                Workload.builder().profile(Profile.SOCIAL).movement(rows).build());
        recorder.published(ALICE, PARTY, true, at(4000));
        recorder.published(ALICE, PARTY, true, at(6050));

        assertThat(recorder.figures(GatewayLoad.NONE).owedCopies()).isEqualTo(1);
    }

    @Test
    void theFirstPacketsOfSpurtsAreCountedApartAndSilenceIsNoGap() throws IOException {
        Recorder recorder =
                new Recorder(pair(second -> 1).profile(Profile.SOCIAL).build());
        recorder.delivered(BOBBY, recorder.published(ALICE, VOICE, true, at(2000)), at(2010), Carrier.DIRECT);
        recorder.published(ALICE, VOICE, true, at(8000));
        recorder.delivered(BOBBY, recorder.published(ALICE, VOICE, false, at(8020)), at(8030), Carrier.DIRECT);
        recorder.delivered(BOBBY, recorder.published(ALICE, VOICE, false, at(8040)), at(8050), Carrier.DIRECT);
        Figures figures = recorder.figures(GatewayLoad.NONE);

        assertThat(figures.deliveredShare()).isEqualTo(0.75);
        assertThat(figures.spurtStarts())
                .returns(2L, Figures.SpurtStarts::owedCopies)
                .returns(0.5, Figures.SpurtStarts::deliveredShare);
        assertThat(figures.longestGapMs()).isEqualTo(30);
    }

    @Test
    void aChannelPaysForItsOwnGatewayCopiesAndForItsShareOfControl() throws IOException {
        Recorder recorder =
                new Recorder(pair(second -> 1).profile(Profile.SOCIAL).build());
        List.of(STATE, STATE, VOICE, PARTY).forEach(channel -> recorder.published(ALICE, channel, false, at(2000)));
        recorder.serverSent(1300);

        // 900 bytes held the three copies, and the other 400 were control.
        assertThat(recorder.figures(new GatewayLoad(List.of(1L, 2L, 0L), 900))
                        .channels()
                        .values())
                .extracting(Figures.OfChannel::gatewayShare, Figures.OfChannel::serverBytes)
                .containsExactly(tuple(0.5, 300L + 200), tuple(2.0, 600L + 100), tuple(0.0, 100L));
    }

    @Test
    void anUpdateIsKnownAgainAfterSequenceNumbersHaveStartedOver() throws IOException {
        Recorder recorder = new Recorder(pair(second -> 1).build());
        for (int update = 0; update < 20_000; update++) {
            recorder.delivered(ALICE, recorder.published(BOBBY, STATE, false, at(2000)), at(2000), Carrier.DIRECT);
        }

        assertThat(recorder.figures(GatewayLoad.NONE))
                .returns(20_000L, Figures::owedCopies)
                .returns(1.0, Figures::deliveredShare);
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
