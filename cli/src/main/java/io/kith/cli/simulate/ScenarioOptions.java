package io.kith.cli.simulate;

import io.kith.cli.runs.WorkloadOptions;
import io.kith.simulator.baselines.AssignmentMethod;
import io.kith.simulator.baselines.PaperSettings;
import io.kith.simulator.baselines.Policy;
import io.kith.simulator.run.Scenario;
import io.kith.simulator.workload.InputException;
import io.kith.simulator.workload.RoundTripUnit;
import io.kith.simulator.workload.WorkloadBuilder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin with the options that only a simulation has: the policy, the network and what goes wrong. */
final class ScenarioOptions {
    private static final int MOST_CANDIDATES = 64;

    @Option(
            names = "--policy",
            paramLabel = "POLICY",
            description = "default (what Kith ships), published, random, no-relay or server-only.")
    private String policy = Policy.DEFAULT.label();

    @Option(
            names = "--rtt",
            paramLabel = "FILE",
            description = "A square matrix of round-trip times. Without it, packets take no time on the way.")
    private @Nullable Path roundTrips;

    @Option(names = "--rtt-unit", paramLabel = "ms|s", description = "The matrix's unit. Default: ms.")
    private @Nullable String roundTripUnit;

    @Option(names = "--loss", paramLabel = "SHARE", description = "The share of packets lost on each hop. Default: 0.")
    private double loss;

    @Option(
            names = "--symmetric-nat",
            paramLabel = "SHARE",
            description = "The share of players behind symmetric NAT; the rest are then behind home routers."
                    + " Default: everybody has a public address.")
    private @Nullable Double symmetricNat;

    @Option(names = "--unknown-uplinks", description = "Give the agents no figure, so that each measures its uplink.")
    private boolean unknownUplinks;

    @Option(
            names = "--crash",
            paramLabel = "SHARE",
            description = "The share of players who crash in each minute, and come back. Default: 0.")
    private double crashes;

    @Option(
            names = "--free-riders",
            paramLabel = "SHARE",
            description = "The share of players who lend nothing. Default: 0.")
    private double freeRiders;

    @Option(
            names = "--droppers",
            paramLabel = "SHARE",
            description = "The share of players who take leases and forward nothing. Default: 0.")
    private double droppers;

    @Option(
            names = "--gateway-budget",
            paramLabel = "BYTES_PER_SECOND",
            description = "What the gateway may send; over it, streams are thinned. Default: no limit.")
    private @Nullable Long gatewayBudget;

    @Option(
            names = "--assignment",
            paramLabel = "METHOD",
            description = "Which receivers a relay is given: random, source-rtt or whole-path."
                    + " Default: random for the paper's policies, and otherwise whole-path.")
    private @Nullable String assignment;

    @Option(
            names = {"-K", "--candidates"},
            paramLabel = "N",
            description = "K, the relay candidates that a source keeps. Default: ${DEFAULT-VALUE}.")
    private int candidates = PaperSettings.DEFAULTS.candidates();

    @Option(
            names = {"-L", "--offers"},
            paramLabel = "N",
            description = "L, the candidates that the tracker offers at a time. Default: ${DEFAULT-VALUE}.")
    private int offers = PaperSettings.DEFAULTS.offers();

    @Option(
            names = "--slot",
            paramLabel = "SECONDS",
            description = "T_h, how long a grant stands under the paper's policies. Default: ${DEFAULT-VALUE}.")
    private double slotSeconds = PaperSettings.DEFAULTS.slotNanos() / 1e9;

    @Option(names = "--real-ciphers", description = "Really seal every packet, which is slower and changes no figure.")
    private boolean realCiphers;

    Policy policy() {
        return Allowed.oneOf("--policy", policy, Policy.values());
    }

    Scenario scenario(Policy policy, WorkloadOptions workload) {
        long budget =
                gatewayBudget == null ? 0 : (long) Allowed.within("--gateway-budget", (double) gatewayBudget, 1, 1e12);
        return new Scenario(
                strategy(policy),
                new Scenario.World(workload.sharing(), budget),
                conditions(),
                conduct(),
                realCiphers,
                workload.seed());
    }

    private Scenario.Strategy strategy(Policy policy) {
        return new Scenario.Strategy(
                policy,
                new PaperSettings(
                        (int) Allowed.within("--candidates", candidates, 1, MOST_CANDIDATES),
                        (int) Allowed.within("--offers", offers, 1, MOST_CANDIDATES),
                        Math.round(1e9 * Allowed.within("--slot", slotSeconds, 0.2, 60))),
                assignment == null
                        ? policy.usualAssignment()
                        : Allowed.oneOf("--assignment", assignment, AssignmentMethod.values()));
    }

    private Scenario.Conditions conditions() {
        return new Scenario.Conditions(
                Allowed.share("--loss", loss),
                symmetricNat == null ? null : Allowed.share("--symmetric-nat", symmetricNat),
                unknownUplinks);
    }

    private Scenario.Conduct conduct() {
        if (Allowed.share("--free-riders", freeRiders) + Allowed.share("--droppers", droppers) > 1) {
            throw new InputException("--free-riders and --droppers are different players, so they add up to 1 at most");
        }
        return new Scenario.Conduct(Allowed.share("--crash", crashes), freeRiders, droppers);
    }

    WorkloadBuilder withRoundTrips(WorkloadBuilder workload) {
        RoundTripUnit unit =
                roundTripUnit == null ? null : Allowed.oneOf("--rtt-unit", roundTripUnit, RoundTripUnit.values());
        if (roundTrips == null && unit != null) {
            throw new InputException("--rtt-unit needs --rtt, the matrix whose unit it is");
        }
        return roundTrips == null ? workload : workload.roundTrips(roundTrips, unit);
    }
}
