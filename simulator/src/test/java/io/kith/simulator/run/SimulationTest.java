package io.kith.simulator.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.simulator.baselines.Policy;
import io.kith.simulator.measures.Figures;
import io.kith.simulator.report.Earnings;
import io.kith.simulator.report.Run;
import io.kith.simulator.workload.Uplinks;
import io.kith.simulator.workload.Workload;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private static final Workload CROWD =
            Workload.builder().crowdSize(50).durationSeconds(12).seed(4).build();

    @Test
    void theSameSeedGivesTheSameOutcomeAndAnotherSeedAnother() {
        Outcome first = run(troubled(false, 1));

        assertThat(run(troubled(false, 1)).figures()).isEqualTo(first.figures());
        assertThat(run(troubled(false, 2)).figures()).isNotEqualTo(first.figures());
    }

    @Test
    void theRealCiphersChangeNoFigure() {
        Outcome free = run(troubled(false, 1));
        Outcome real = run(troubled(true, 1));

        assertThat(free.figures().peerRelayShare()).isPositive();
        assertThat(real.figures()).isEqualTo(free.figures());
        assertThat(real.requests()).isEqualTo(free.requests());
    }

    @Test
    void everyPolicyDeliversAndEachNeedsLessOfTheGatewayThanTheOneBefore() {
        List<Figures> figures = Stream.of(Policy.SERVER_ONLY, Policy.NO_RELAY, Policy.PUBLISHED, Policy.DEFAULT)
                .map(policy -> run(Scenario.of(policy, 1)).figures())
                .toList();

        assertThat(figures).allMatch(each -> each.deliveredShare() >= 0.999);
        assertThat(figures)
                .extracting(Figures::gatewayShare)
                .doesNotHaveDuplicates()
                .isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(figures.get(0).directShare()).isZero();
        assertThat(figures.get(1).peerRelayShare()).isZero();
    }

    @Test
    void droppersTakeLeasesAndEarnNothing() {
        Scenario scenario =
                Scenario.of(Policy.DEFAULT, 1).with(Scenario.Conditions.IDEAL, new Scenario.Conduct(0, 0.1, 0.3));

        Run run = new Run(CROWD, scenario, run(scenario));

        Earnings droppers = Earnings.of(run, Manner.DROPPER);
        assertThat(droppers.players()).isEqualTo(15);
        assertThat(droppers.grants()).isPositive();
        assertThat(droppers.earnedBytes()).isZero();
        assertThat(Earnings.of(run, Manner.FREE_RIDER)).isEqualTo(new Earnings(5, 0, 0));
        assertThat(Earnings.of(run, Manner.LENDER).earnedBytes()).isPositive();
    }

    @Test
    void homeRoutersArePunchedAndSymmetricOnesLeaveAllToTheGateway() {
        Figures home = behindRouters(0);
        Figures symmetric = behindRouters(1);

        assertThat(home.directShare()).isGreaterThan(0.5);
        assertThat(symmetric.directShare() + symmetric.peerRelayShare()).isZero();
        assertThat(List.of(home, symmetric)).allMatch(each -> each.deliveredShare() >= 0.999);
    }

    @Test
    void agentsThatMustMeasureTheirUplinksDeliverAndLeanOnTheGatewayMeanwhile() {
        Workload few = Workload.builder()
                .crowdSize(8)
                .radius(500)
                .uplinks(Uplinks.parse("2000"))
                .durationSeconds(6)
                .build();
        Scenario told = Scenario.of(Policy.DEFAULT, 1);
        Scenario untold = told.with(new Scenario.Conditions(0, null, true), Scenario.Conduct.FLAWLESS);

        Figures measuring = Simulation.run(few, untold, seconds -> {}).figures();

        assertThat(measuring.deliveredShare()).isGreaterThanOrEqualTo(0.999);
        assertThat(measuring.gatewayShare())
                .isGreaterThan(
                        Simulation.run(few, told, seconds -> {}).figures().gatewayShare());
    }

    private static Figures behindRouters(double symmetricShare) {
        Workload few =
                Workload.builder().crowdSize(6).radius(500).durationSeconds(4).build();
        Scenario scenario = Scenario.of(Policy.DEFAULT, 1)
                .with(new Scenario.Conditions(0, symmetricShare, false), Scenario.Conduct.FLAWLESS);
        return Simulation.run(few, scenario, seconds -> {}).figures();
    }

    private static Scenario troubled(boolean realCiphers, long seed) {
        return new Scenario(
                Scenario.of(Policy.DEFAULT, seed).strategy(),
                Scenario.World.OPEN,
                new Scenario.Conditions(0.02, 0.1, false),
                new Scenario.Conduct(0.3, 0.1, 0.1),
                realCiphers,
                seed);
    }

    private static Outcome run(Scenario scenario) {
        return Simulation.run(CROWD, scenario, seconds -> {});
    }
}
