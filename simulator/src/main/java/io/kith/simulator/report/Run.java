package io.kith.simulator.report;

import io.kith.ledger.crediting.Balance;
import io.kith.simulator.measures.Figures;
import io.kith.simulator.run.Outcome;
import io.kith.simulator.run.Scenario;
import io.kith.simulator.workload.Player;
import io.kith.simulator.workload.Workload;

/** An outcome, with what led to it. */
public record Run(Workload workload, Scenario scenario, Outcome outcome) {
    public Figures figures() {
        return outcome.figures();
    }

    /** Players whose agent sent more in some second than their uplink carries. */
    public long playersOverUplink() {
        return workload.playing().stream()
                .filter(player ->
                        outcome.players().get(player.index()).peakBytesPerSecond() > player.uplinkBytesPerSecond())
                .count();
    }

    Balance balance(Player player) {
        return outcome.ledger().balance(player.name());
    }
}
