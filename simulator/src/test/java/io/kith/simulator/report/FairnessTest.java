package io.kith.simulator.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.ledger.crediting.Flow;
import io.kith.ledger.crediting.MemoryLedger;
import io.kith.ledger.crediting.Pair;
import io.kith.ledger.crediting.Posting;
import io.kith.simulator.baselines.Policy;
import io.kith.simulator.measures.GatewayLoad;
import io.kith.simulator.measures.Recorder;
import io.kith.simulator.run.Manner;
import io.kith.simulator.run.Outcome;
import io.kith.simulator.run.Scenario;
import io.kith.simulator.workload.Uplinks;
import io.kith.simulator.workload.Workload;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FairnessTest {
    @Test
    void theThirdsAreThoseOfTheFinalScr() {
        Workload workload =
                Workload.builder().crowdSize(3).uplinks(Uplinks.parse("1000")).build();
        Posting posting = new Posting();
        posting.addFlow(
                new Pair(
                        workload.players().get(0).name(),
                        workload.players().get(2).name()),
                Flow.attested(1000));
        MemoryLedger ledger = new MemoryLedger();
        ledger.post(posting);
        Outcome.Player lender = new Outcome.Player(Manner.LENDER, 0, 0.5);
        Outcome outcome = new Outcome(
                new Recorder(workload).figures(GatewayLoad.NONE),
                List.of(lender, lender, lender),
                List.of(request(0, 4), request(1, 0), request(2, 4), request(2, 3)),
                Map.of(),
                ledger);

        Fairness fairness = Fairness.of(new Run(workload, Scenario.of(Policy.DEFAULT, 1), outcome));

        assertThat(fairness.byUplink())
                .containsExactly(new Fairness.UplinkClass(1000, 1000, 3, 3, new Fairness.Granted(1.0, 0.5), null));
    }

    @Test
    void aMixKeepsItsRatesAndASpreadIsCutIntoFifths() {
        assertThat(Fairness.classes(crowd(Uplinks.PAPER).players()))
                .extracting(List::size)
                .containsExactly(20, 60, 20);
        assertThat(Fairness.classes(crowd(Uplinks.MODERN).players()))
                .extracting(List::size)
                .containsExactly(20, 20, 20, 20, 20);
    }

    private static Workload crowd(Uplinks uplinks) {
        return Workload.builder()
                .crowdSize(100)
                .durationSeconds(1)
                .uplinks(uplinks)
                .build();
    }

    private static Outcome.Request request(int source, int grantedOfFour) {
        return new Outcome.Request(0, source, (source + 1) % 3, 4, grantedOfFour, 0.5);
    }
}
