package io.kith.simulator.report;

import io.kith.ledger.crediting.Balance;
import io.kith.simulator.baselines.Policy;
import io.kith.simulator.measures.Figures;
import io.kith.simulator.run.Manner;
import io.kith.simulator.run.Outcome;
import io.kith.simulator.run.Scenario;
import io.kith.simulator.workload.Delays;
import io.kith.simulator.workload.Player;
import io.kith.simulator.workload.Workload;

/** An outcome, with what led to it. */
public record Run(Workload workload, Scenario scenario, Outcome outcome) {
    public Policy policy() {
        return scenario.policy();
    }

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

    /** The time that players spent in the match, without the margins in which they only connect and leave. */
    double playerHours() {
        return workload.playing().stream()
                        .mapToDouble(player -> player.leaveAt() - player.connectAt() - 2 * Workload.START)
                        .sum()
                / 3600e9;
    }

    /** The mean of the shares of these seconds. */
    double gatewayShare(int fromSecond, int toSecond) {
        return figures().details().gatewayShareBySecond().subList(fromSecond, toSecond).stream()
                .mapToDouble(Double::doubleValue)
                .average()
                .orElse(Double.NaN);
    }

    /** Whether packets take any time on the way. */
    boolean hasDelays() {
        return workload.playing().stream()
                .anyMatch(player -> workload.delays().oneWayNanos(player.index(), Delays.SERVICES) > 0);
    }

    Manner manner(Player player) {
        return outcome.players().get(player.index()).manner();
    }

    Balance balance(Player player) {
        return outcome.ledger().balance(player.name());
    }
}
