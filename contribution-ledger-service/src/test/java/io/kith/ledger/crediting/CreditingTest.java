package io.kith.ledger.crediting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kith.ledger.Join;
import io.kith.protocol.rpc.Players;
import io.kith.protocol.rpc.Receipt;
import io.kith.protocol.rpc.Receipts;
import io.kith.protocol.rpc.Standing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class CreditingTest {
    private static final long TEN_SECONDS = 10_000;
    private static final long DAY = 86_400_000;
    private static final Pair RITA_FOR_SAM = new Pair("rita", "sam");

    private final Join sam = Join.of("sam", 0);
    private final Join rita = Join.of("rita", 0);
    private final Join vic = Join.of("vic", 0);
    private final MemoryLedger ledger = new MemoryLedger();

    @Test
    void aRelayEarnsTheLesserOfWhatWasHandedAndWhatWasReceived() {
        Join val = Join.of("val", 0);
        submit(sam, sam.handed(1, "rita", 1000));
        assertThat(ledger.balances()).isEmpty();

        submit(vic, vic.received(1, "sam", "rita", 400));
        assertThat(ledger.balance("rita").givenBytes()).isEqualTo(400);

        submit(val, val.received(1, "sam", "rita", 900));
        assertThat(ledger.balances())
                .isEqualTo(Map.of("rita", new Balance(1000, 0, 0, 0), "sam", new Balance(0, 1000, 0, 0)));
    }

    @Test
    void repeatedAndOvertakenTotalsAddNothing() {
        for (long total : new long[] {300, 300, 700, 500, 700}) {
            submit(vic, vic.received(1, "sam", "rita", total));
        }
        assertThat(ledger.flow(RITA_FOR_SAM)).isEqualTo(new Flow(700, 0));
    }

    @Test
    void aNewJoinStartsItsTalliesAfresh() {
        Join again = Join.of("vic", 5000);
        submit(vic, vic.received(1, "sam", "rita", 300));
        submit(again, again.received(1, "sam", "rita", 200));
        assertThat(ledger.flow(RITA_FOR_SAM).receivedBytes()).isEqualTo(500);
    }

    @Test
    void nobodyEarnsWithoutAThirdPlayer() {
        assertThat(verdicts(rita, rita.received(1, "sam", "rita", 9), rita.handed(2, "rita", 9)))
                .containsExactly(Verdict.SELF_DEALING, Verdict.SELF_DEALING);
        assertThat(verdicts(sam, sam.received(1, "sam", "rita", 9), sam.received(2, "rita", "rita", 9)))
                .containsExactly(Verdict.SELF_DEALING, Verdict.SELF_DEALING);
    }

    @Test
    void aTallyCannotChangeItsRelaySourceSideOrChannel() {
        assertThat(verdicts(
                        vic,
                        vic.received(1, "sam", "rita", 10),
                        vic.received(1, "sam", "rob", 20),
                        vic.received(1, "sue", "rita", 20),
                        vic.handed(1, "rita", 20),
                        edit(vic.received(1, "sam", "rita", 20), receipt -> receipt.setChannel(1))))
                .containsExactly(Verdict.COUNTED, Verdict.RENAMED, Verdict.RENAMED, Verdict.RENAMED, Verdict.RENAMED);
    }

    @Test
    void aReceiverCountsNoMoreThanTheTopRateAndASourceNoMoreThanThatForEachReceiver() {
        submit(vic, vic.received(1, "sam", "rita", Long.MAX_VALUE));
        submit(sam, sam.handed(1, "rita", Long.MAX_VALUE));
        assertThat(ledger.flow(RITA_FOR_SAM)).isEqualTo(new Flow(10_000, 2_560_000));
    }

    @Test
    void aStreamsTalliesShareOneCeilingWhateverTheirRelay() {
        submit(vic, vic.received(1, "sam", "rita", 6000));
        submit(vic, vic.received(2, "sam", "rob", 6000));
        submit(vic, vic.received(3, "sam", "rita", 6000));
        submit(vic, vic.received(4, "sue", "rita", 6000));

        assertThat(ledger.flow(RITA_FOR_SAM).receivedBytes()).isEqualTo(6000);
        assertThat(ledger.flow(new Pair("rob", "sam")).receivedBytes()).isEqualTo(4000);
        assertThat(ledger.flow(new Pair("rita", "sue")).receivedBytes()).isEqualTo(6000);
    }

    @Test
    void eachChannelHasItsOwnRateAndAnUnknownOneHasNone() {
        submit(vic, edit(vic.received(1, "sam", "rita", 5000), receipt -> receipt.setChannel(1)));
        submit(vic, edit(vic.received(2, "sam", "rita", 5000), receipt -> receipt.setChannel(7)));
        assertThat(ledger.flow(RITA_FOR_SAM).receivedBytes()).isEqualTo(1000);
    }

    @Test
    void whatWasCappedCountsOnceTheClockHasCaughtUp() {
        ledger.submit(vic.claims(), vic.received(1, "sam", "rita", 1500), -200);
        assertThat(ledger.flow(RITA_FOR_SAM)).isEqualTo(Flow.NONE);

        ledger.submit(vic.claims(), vic.received(1, "sam", "rita", 1500), 1000);
        ledger.submit(vic.claims(), vic.received(1, "sam", "rita", 1500), 2000);
        assertThat(ledger.flow(RITA_FOR_SAM).receivedBytes()).isEqualTo(1500);
    }

    @Test
    void waitingUntilTheLedgerForgetsDoesNotLiftTheCeiling() {
        Map<Tally.Key, Tally> remembered = new HashMap<>();
        Tallies tallies = new Tallies(remembered, verdict -> {});
        Report greedy = Report.of(vic.claims(), vic.received(1, "sam", "rita", Long.MAX_VALUE));
        Posting posting = new Posting();

        tallies.count(greedy, DAY, posting);
        assertThat(remembered.values()).allMatch(tally -> tally.keepUntilMillis() >= 2 * DAY);
        remembered.clear();
        tallies.count(greedy, 2 * DAY, posting);

        assertThat(posting.flows()).containsEntry(RITA_FOR_SAM, new Flow(2 * 86_400 * 1000, 0));
    }

    @Test
    void aStandingIsTheOtherPlayersShare() {
        Posting posting = new Posting();
        posting.addFlow(RITA_FOR_SAM, Flow.attested(300));
        posting.addFlow(RITA_FOR_SAM.reversed(), Flow.attested(100));
        posting.addFlow(new Pair("rita", "vic"), Flow.attested(400));
        ledger.post(posting);

        assertThat(ledger.standings("sam", sam.knows("rita", "newcomer")).getStandingsList())
                .containsExactly(
                        Standing.newBuilder().setScr(0.875f).setPcr(0.75f).build(),
                        Standing.newBuilder().setScr(0.5f).setPcr(0.5f).build());
    }

    @Test
    void gatewayBytesAndPointsMoveThePriorityButNotTheScr() {
        ledger.reportGatewayUsage(Join.usage("first", 1, "sam", 1_500_000), 0);
        ledger.reportGatewayUsage(Join.usage("first", 1, "sam", 1_500_000), 0);
        ledger.reportGatewayUsage(Join.usage("second", 1, "sam", 500_000), 0);
        Posting points = new Posting();
        points.addPoints("rita", 2_000_000);
        ledger.post(points);

        Players players =
                Players.newBuilder().addPlayers("sam").addPlayers("rita").build();
        assertThat(ledger.priorities(players).getPrioritiesList()).containsExactly(0.25f, 0.75f);
        assertThat(ledger.balances().values()).allMatch(balance -> balance.scr() == 0.5);
    }

    @Test
    void aMalformedCallIsRefusedWithItsCause() {
        Receipts good = vic.received(1, "sam", "rita", 10);
        Map.of(
                        "past the end", edit(good, receipt -> receipt.setRelay(2)),
                        "players named", edit(good, receipt -> receipt.setSource(-1)),
                        "below 16", edit(good, receipt -> receipt.setChannel(16)),
                        "2^63", edit(good, receipt -> receipt.setBytes(-1)),
                        "at most 512",
                                good.toBuilder()
                                        .addAllReceipts(Collections.nCopies(512, good.getReceipts(0)))
                                        .build())
                .forEach((cause, bad) -> assertThatThrownBy(() -> submit(vic, bad))
                        .isInstanceOf(MalformedReportException.class)
                        .hasMessageContaining(cause));
        assertThat(ledger.flow(RITA_FOR_SAM)).isEqualTo(Flow.NONE);
    }

    @Test
    void fingerprintsKeepTheirStoredForm() {
        // printf 'a\nb' | sha256sum
        assertThat(Fingerprint.of("a", "b")).isEqualTo(UUID.fromString("7e18f737-311b-2dc3-b2f2-69dd78396b03"));
    }

    private void submit(Join join, Receipts receipts) {
        ledger.submit(join.claims(), receipts, TEN_SECONDS);
    }

    private static List<Verdict> verdicts(Join join, Receipts... calls) {
        List<Verdict> verdicts = new ArrayList<>();
        Tallies tallies = new Tallies(new HashMap<>(), verdicts::add);
        for (Receipts receipts : calls) {
            tallies.count(Report.of(join.claims(), receipts), TEN_SECONDS, new Posting());
        }
        return verdicts;
    }

    private static Receipts edit(Receipts receipts, Consumer<Receipt.Builder> change) {
        Receipts.Builder builder = receipts.toBuilder();
        change.accept(builder.getReceiptsBuilder(0));
        return builder.build();
    }
}
