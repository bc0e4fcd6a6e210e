package io.kith.cli.simulate;

import io.kith.cli.broadcast.BroadcastCommand;
import io.kith.cli.rooms.RoomsCommand;
import io.kith.cli.runs.FiguresOutput;
import io.kith.cli.runs.Progress;
import io.kith.cli.runs.WorkloadOptions;
import io.kith.simulator.baselines.Policy;
import io.kith.simulator.report.Forecast;
import io.kith.simulator.report.Plan;
import io.kith.simulator.report.Replication;
import io.kith.simulator.report.Run;
import io.kith.simulator.run.Scenario;
import io.kith.simulator.workload.InputException;
import io.kith.simulator.workload.Workload;
import io.kith.simulator.workload.WorkloadBuilder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.node.ObjectNode;

/** Standard output depends on the options alone; whatever depends on the machine goes to standard error. */
@Command(
        name = "simulate",
        description = "Play a workload through Kith's own code in virtual time, and print who carried what.",
        subcommands = {BroadcastCommand.class, RoomsCommand.class},
        footer = {
            "  kith simulate paper --policy published",
            "  kith simulate --movement match.csv --aoe 200 --report bill.html",
            "  kith simulate paper --rtt pings.txt --figures paper.html",
            "  kith simulate broadcast --help"
        })
public final class SimulateCommand implements Callable<Integer> {
    private static final String PAPER = "paper";
    private static final int PAPER_PLAYERS = 240;
    private static final int PAPER_SECONDS = 600;
    private static final int SWEEP_SECONDS = 60;
    private static final double USUAL_PRICE = 0.09;

    @Parameters(
            arity = "0..1",
            paramLabel = "SCENARIO",
            description = "paper: " + PAPER_PLAYERS + " players who wander for " + PAPER_SECONDS
                    + " s. It is what plays without --movement.")
    private @Nullable String scene;

    @Mixin
    private WorkloadOptions workloadOptions = new WorkloadOptions();

    @Mixin
    private ScenarioOptions scenarioOptions = new ScenarioOptions();

    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            description = "Play all five policies, and write a page that compares them and their cost.")
    private @Nullable Path report;

    @Option(
            names = "--price-per-gb",
            paramLabel = "DOLLARS",
            description = "With --report: what your host charges for outgoing traffic. Default: " + USUAL_PRICE + ".")
    private @Nullable Double pricePerGb;

    @Option(
            names = "--figures",
            paramLabel = "FILE.html",
            description = "Write a page that redraws the paper's Figures 2 to 9, and print the tests of its claims.")
    private @Nullable Path figures;

    @Option(
            names = "--sweep-duration",
            paramLabel = "SECONDS",
            description =
                    "With --figures: the longest that a run for Figures 7 to 9 lasts. Default: " + SWEEP_SECONDS + ".")
    private @Nullable Double sweepSeconds;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        checkCombination();
        Scenario scenario = scenario(scenarioOptions.policy());
        if (figures != null) {
            replicate(new PageFile(figures, spec));
        } else if (report != null) {
            forecast(new PageFile(report, spec), scenario.policy());
        } else {
            Run run = play(List.of(new Plan(workload().build(), scenario))).get(0);
            print(RunOutput.json(run), out -> RunOutput.print(run, out));
        }
        return ExitCode.OK;
    }

    private void checkCombination() {
        boolean paper = PAPER.equalsIgnoreCase(scene);
        refuse(
                scene != null && !paper,
                "The scenario is " + PAPER + " or "
                        + String.join(" or ", spec.subcommands().keySet()) + ", not '" + scene + "'");
        refuse(paper && workloadOptions.isRecording(), "paper is a generated crowd, so it cannot go with --movement");
        refuse(report != null && figures != null, "--report and --figures take different runs; give one at a time");
        refuse(report == null && pricePerGb != null, "--price-per-gb needs --report");
        refuse(figures == null && sweepSeconds != null, "--sweep-duration needs --figures");
    }

    private void forecast(PageFile page, Policy shown) throws IOException {
        double price = Allowed.within("--price-per-gb", pricePerGb == null ? USUAL_PRICE : pricePerGb, 0, 1000);
        Workload workload = workload().build();
        Forecast forecast = new Forecast(
                play(Arrays.stream(Policy.values())
                        .map(policy -> new Plan(workload, scenario(policy)))
                        .toList()),
                price);
        page.write(forecast.page(page.settings()));
        Run run = forecast.under(shown);
        print(RunOutput.json(run).set("policies", PageOutput.json(forecast)), out -> {
            RunOutput.print(run, out);
            PageOutput.print(forecast, out);
        });
    }

    private void replicate(PageFile page) throws IOException {
        double seconds =
                Allowed.within("--sweep-duration", sweepSeconds == null ? SWEEP_SECONDS : sweepSeconds, 1, 3600);
        WorkloadBuilder builder = workload();
        Workload full = builder.build();
        Workload brief =
                seconds < full.playSeconds() ? builder.durationSeconds(seconds).build() : full;
        Replication replication = new Replication(play(Replication.plans(full, brief, this::scenario)));
        page.write(replication.page(page.settings()));
        print(PageOutput.json(replication), out -> PageOutput.print(replication, out));
    }

    private Scenario scenario(Policy policy) {
        return scenarioOptions.scenario(policy, workloadOptions);
    }

    private WorkloadBuilder workload() {
        return scenarioOptions.withRoundTrips(workloadOptions.builder(PAPER_PLAYERS, PAPER_SECONDS));
    }

    private List<Run> play(List<Plan> plans) {
        PrintWriter err = spec.commandLine().getErr();
        double seconds = Plan.seconds(plans);
        long start = System.nanoTime();
        List<Run> runs = Plan.play(plans, new Progress(err, seconds)::reached);
        double took = (System.nanoTime() - start) / 1e9;
        FiguresOutput.line(err, "Took %.1f s, %.1f times real time.", took, seconds / took);
        return runs;
    }

    private void print(ObjectNode json, Consumer<PrintWriter> text) {
        PrintWriter out = spec.commandLine().getOut();
        if (workloadOptions.json()) {
            FiguresOutput.print(json, out);
        } else {
            text.accept(out);
        }
    }

    private static void refuse(boolean wrong, String message) {
        if (wrong) {
            throw new InputException(message);
        }
    }
}
