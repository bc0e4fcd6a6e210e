package io.kith.cli.simulate;

import io.kith.cli.runs.FiguresOutput;
import io.kith.cli.runs.Progress;
import io.kith.cli.runs.WorkloadOptions;
import io.kith.simulator.report.Run;
import io.kith.simulator.run.Scenario;
import io.kith.simulator.run.Simulation;
import io.kith.simulator.workload.InputException;
import io.kith.simulator.workload.Workload;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Standard output depends on the options alone; whatever depends on the machine goes to standard error. */
@Command(
        name = "simulate",
        description = "Plays a workload through Kith's own code in virtual time, and prints who carried what.",
        footer = {
            "  kith simulate paper --policy published",
            "  kith simulate --movement match.csv --aoe 200 --rtt pings.txt --json"
        })
public final class SimulateCommand implements Runnable {
    private static final int PAPER_PLAYERS = 240;
    private static final int PAPER_SECONDS = 600;

    private enum Scene {
        PAPER
    }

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

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        if (scene != null
                && Allowed.oneOf("The scenario", scene, Scene.values()) == Scene.PAPER
                && workloadOptions.isRecording()) {
            throw new InputException("paper is a generated crowd, so it cannot go with --movement");
        }
        Scenario scenario = scenarioOptions.scenario(scenarioOptions.policy(), workloadOptions);
        Workload workload = scenarioOptions
                .withRoundTrips(workloadOptions.builder(PAPER_PLAYERS, PAPER_SECONDS))
                .build();
        PrintWriter err = spec.commandLine().getErr();
        long start = System.nanoTime();
        Run run = new Run(
                workload,
                scenario,
                Simulation.run(workload, scenario, new Progress(err, workload.playSeconds())::reached));
        double took = (System.nanoTime() - start) / 1e9;
        FiguresOutput.line(err, "Took %.1f s, %.1f times real time.", took, workload.playSeconds() / took);
        PrintWriter out = spec.commandLine().getOut();
        if (workloadOptions.json()) {
            FiguresOutput.print(RunOutput.json(run), out);
        } else {
            RunOutput.print(run, out);
        }
    }
}
