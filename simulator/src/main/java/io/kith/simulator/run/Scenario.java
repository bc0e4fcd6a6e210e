package io.kith.simulator.run;

import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.baselines.AssignmentMethod;
import io.kith.simulator.baselines.PaperSettings;
import io.kith.simulator.baselines.Policy;
import org.jspecify.annotations.Nullable;

/**
 * Everything about a run but its workload.
 *
 * @param realCiphers whether to do the work of sealing, which changes no figure
 */
public record Scenario(
        Strategy strategy, World world, Conditions conditions, Conduct conduct, boolean realCiphers, long seed) {

    /** How sources and relays decide. */
    public record Strategy(Policy policy, PaperSettings paper, AssignmentMethod assignment) {}

    /**
     * What the studio has chosen.
     *
     * @param gatewayBudgetBytesPerSecond 0 for none
     */
    public record World(Sharing sharing, long gatewayBudgetBytesPerSecond) {
        public static final World OPEN = new World(Sharing.SHARING_ANYONE, 0);
    }

    /**
     * What the players' networks are like.
     *
     * @param loss the share of packets lost on each hop
     * @param symmetricNat the share of players behind symmetric NAT, while the rest are behind home routers; null puts
     *     everybody in the open
     * @param unknownUplinks whether agents must measure their uplinks, and are not told them
     */
    public record Conditions(double loss, @Nullable Double symmetricNat, boolean unknownUplinks) {
        public static final Conditions IDEAL = new Conditions(0, null, false);
    }

    /**
     * The shares of players who let the others down.
     *
     * @param crashesPerMinute who crash in each minute, and come back
     * @param freeRiders who lend nothing
     * @param droppers who take leases and forward nothing; none of them is a free rider
     */
    public record Conduct(double crashesPerMinute, double freeRiders, double droppers) {
        public static final Conduct FLAWLESS = new Conduct(0, 0, 0);
    }

    /** The policy with its usual settings, where nothing goes wrong. */
    public static Scenario of(Policy policy, long seed) {
        Strategy usual = new Strategy(policy, PaperSettings.DEFAULTS, policy.usualAssignment());
        return new Scenario(usual, World.OPEN, Conditions.IDEAL, Conduct.FLAWLESS, false, seed);
    }

    public Policy policy() {
        return strategy.policy();
    }

    public PaperSettings paper() {
        return strategy.paper();
    }

    public AssignmentMethod assignment() {
        return strategy.assignment();
    }

    public Scenario with(PaperSettings paper, AssignmentMethod assignment) {
        return new Scenario(new Strategy(policy(), paper, assignment), world, conditions, conduct, realCiphers, seed);
    }

    public Scenario with(Conditions conditions, Conduct conduct) {
        return new Scenario(strategy, world, conditions, conduct, realCiphers, seed);
    }
}
