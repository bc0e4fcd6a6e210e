package io.kith.simulator.report;

import io.kith.simulator.run.Scenario;
import io.kith.simulator.run.Simulation;
import io.kith.simulator.workload.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/** A run that is yet to be played. */
public record Plan(Workload workload, Scenario scenario) {
    public static double seconds(List<Plan> plans) {
        return plans.stream().mapToDouble(plan -> plan.workload.playSeconds()).sum();
    }

    /**
     * Plays them all, one on each core at a time, and returns their runs in the same order.
     *
     * @param progress is told how many of their {@link #seconds} have been played, by one thread at a time
     */
    public static List<Run> play(List<Plan> plans, DoubleConsumer progress) {
        double[] played = new double[plans.size()];
        ExecutorService cores =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            List<CompletableFuture<Run>> runs = IntStream.range(0, plans.size())
                    .mapToObj(index -> CompletableFuture.supplyAsync(
                            () -> plans.get(index).play(seconds -> {
                                synchronized (played) {
                                    played[index] = seconds;
                                    progress.accept(Arrays.stream(played).sum());
                                }
                            }),
                            cores))
                    .toList();
            return runs.stream().map(CompletableFuture::join).toList();
        } finally {
            cores.shutdownNow();
        }
    }

    private Run play(DoubleConsumer progress) {
        return new Run(workload, scenario, Simulation.run(workload, scenario, progress));
    }
}
