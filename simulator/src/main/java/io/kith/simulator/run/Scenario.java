package io.kith.simulator.run;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.baselines.AssignmentMethod;
import io.kith.simulator.baselines.PaperSettings;
import io.kith.simulator.baselines.Policy;

/**
 * Everything about a run but its workload.
 *
 * @param loss the share of packets lost on each hop
 * @param crashesPerMinute the share of players who crash in each minute; each is back after {@link #DOWN_NANOS}
 * @param freeRiders the share of players who lend nothing
 * @param gatewayBudgetBytesPerSecond 0 for none
 * @param realCiphers whether to do the work of sealing, which changes no figure
 */
public record Scenario(
        Policy policy,
        PaperSettings paper,
        AssignmentMethod assignment,
        Sharing sharing,
        double loss,
        double crashesPerMinute,
        double freeRiders,
        long gatewayBudgetBytesPerSecond,
        boolean realCiphers,
        long seed) {

    public static final long DOWN_NANOS = seconds(15);

    /** The policy with its usual settings, on a network that loses nothing. */
    public static Scenario of(Policy policy, long seed) {
        return new Scenario(
                policy,
                PaperSettings.DEFAULTS,
                policy.usualAssignment(),
                Sharing.SHARING_ANYONE,
                0,
                0,
                0,
                0,
                false,
                seed);
    }

    public Scenario with(PaperSettings paper, AssignmentMethod assignment) {
        return new Scenario(
                policy,
                paper,
                assignment,
                sharing,
                loss,
                crashesPerMinute,
                freeRiders,
                gatewayBudgetBytesPerSecond,
                realCiphers,
                seed);
    }
}
