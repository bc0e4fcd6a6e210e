package measure;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.SynchronizedHistogram;

/** Keeps a number of calls open at once, each followed at once by the next. */
public record Callers(int atOnce, Supplier<CompletableFuture<?>> call, List<Usage> watched) {
    /** With less of its core in use, something other than the server set the limit. */
    public static final double SATURATED = 0.9;

    /** {@code busy} is in cores, for each of those watched. */
    public record Run(long calls, double perSecond, double p50Ms, double p99Ms, List<Double> busy) {}

    /** For calls that block: each has a thread. */
    public static Callers blocking(int atOnce, Runnable call, Usage... watched) {
        Executor threads = Executors.newFixedThreadPool(atOnce);
        return new Callers(atOnce, () -> CompletableFuture.runAsync(call, threads), List.of(watched));
    }

    /** Warms the server up, and then makes the runs. */
    public List<Run> measure(Duration warmUp, Duration each) {
        run(warmUp);
        return Stream.generate(() -> run(each)).limit(Spread.RUNS).toList();
    }

    /** Fails if any call does. */
    public Run run(Duration length) {
        Histogram nanos = new SynchronizedHistogram(3);
        Stopwatch watch = new Stopwatch(watched.toArray(Usage[]::new));
        long endsAt = System.nanoTime() + length.toNanos();
        List<CompletableFuture<Void>> callers =
                Stream.generate(CompletableFuture<Void>::new).limit(atOnce).toList();
        callers.forEach(done -> callUntil(endsAt, nanos, done));
        callers.forEach(CompletableFuture::join);
        return new Run(
                nanos.getTotalCount(),
                nanos.getTotalCount() / watch.seconds(),
                nanos.getValueAtPercentile(50) / 1e6,
                nanos.getValueAtPercentile(99) / 1e6,
                watched.stream().map(watch::busy).toList());
    }

    public static void reportDelay(Report report, String inCase, String name, List<Run> runs) {
        report.add(inCase, name + "P50Ms", Spread.of(runs, Run::p50Ms));
        report.add(inCase, name + "P99Ms", Spread.of(runs, Run::p99Ms));
    }

    /** For runs that watched a service, its database and the load, in that order. The three share two cores. */
    public static void reportLoad(Report report, String inCase, List<Run> runs) {
        Spread service = Spread.of(runs, run -> run.busy.get(0));
        Spread database = Spread.of(runs, run -> run.busy.get(1));
        Spread load = Spread.of(runs, run -> run.busy.get(2));
        report.add(inCase, "serviceBusy", service);
        report.add(inCase, "databaseBusy", database);
        report.add(inCase, "loadBusy", load);
        report.check(
                inCase, "saturated", service.median() + database.median() >= SATURATED && load.median() < SATURATED);
    }

    private void callUntil(long endsAt, Histogram nanos, CompletableFuture<Void> done) {
        long calledAt = System.nanoTime();
        call.get().whenComplete((answer, failure) -> {
            long now = System.nanoTime();
            nanos.recordValue(now - calledAt);
            if (failure != null) {
                done.completeExceptionally(failure);
            } else if (now >= endsAt) {
                done.complete(null);
            } else {
                callUntil(endsAt, nanos, done);
            }
        });
    }
}
