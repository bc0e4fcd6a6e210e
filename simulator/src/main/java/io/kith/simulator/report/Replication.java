package io.kith.simulator.report;

import io.kith.simulator.baselines.Policy;
import io.kith.simulator.run.Scenario;
import io.kith.simulator.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Figures 2 to 9 of "Peer-Assisted Online Games with Social Reciprocity", redrawn from runs of our own. */
public final class Replication {
    public static final List<Policy> POLICIES = List.of(Policy.PUBLISHED, Policy.RANDOM, Policy.DEFAULT);

    private final List<Run> fullRuns;
    private final List<Exhibit> exhibits;

    /** Takes the runs of {@link #plans}, in their order. */
    public Replication(List<Run> runs) {
        fullRuns = runs.subList(0, POLICIES.size());
        exhibits = Stream.concat(
                        new LendingFigures(fullRuns).exhibits(),
                        new SweepFigures(fullRuns, runs.subList(POLICIES.size(), runs.size())).exhibits())
                .toList();
    }

    /** A run of {@code full} under each policy, and then the sweeps on {@code brief}. */
    public static List<Plan> plans(Workload full, Workload brief, Function<Policy, Scenario> scenarios) {
        List<Scenario> bases = POLICIES.stream().map(scenarios).toList();
        Stream<Scenario> swept = bases.stream()
                .flatMap(base -> Sweep.ALL.stream().flatMap(sweep -> sweep.variations().apply(base).stream()))
                .distinct();
        return Stream.concat(
                        bases.stream().map(base -> new Plan(full, base)),
                        swept.map(scenario -> new Plan(brief, scenario)))
                .toList();
    }

    public List<Claim> claims() {
        return exhibits.stream().flatMap(exhibit -> exhibit.claims().stream()).toList();
    }

    public String page(Map<String, String> settings) {
        Workload workload = fullRuns.get(0).workload();
        Html opening = Html.of(
                """
                <p>Figures 2 to 9 of <i>Peer-Assisted Online Games with Social Reciprocity</i>, redrawn from %,d \
                simulated players over %,.0f seconds. <b>published</b> is the paper's algorithm, <b>random</b> its \
                own baseline, and <b>default</b> what Kith ships.</p>\
                <p>Under each figure is what the paper says of it, the statistic that tests this, and the threshold \
                that it must pass. All come from one seed, so try others before trusting a narrow result.</p>%s""",
                workload.playing().size(),
                workload.playSeconds(),
                Chart.sideBySide(fullRuns.stream().map(this::card)));
        return Page.of(
                "The paper's claims, put to the test",
                opening,
                exhibits.stream().map(Exhibit::html),
                settings);
    }

    private Html card(Run run) {
        List<Claim.Verdict> verdicts = claims().stream()
                .flatMap(claim -> claim.findings().stream())
                .filter(finding -> finding.policy() == run.policy() && finding.verdict() != Claim.Verdict.UNTESTED)
                .map(Claim.Finding::verdict)
                .toList();
        return Page.card(
                run.policy().label(),
                run.policy().label(),
                verdicts.stream().filter(Claim.Verdict.HELD::equals).count() + " of " + verdicts.size(),
                "claims held, at a gateway share of "
                        + Unit.PERCENT.exact(run.figures().gatewayShare()));
    }
}
