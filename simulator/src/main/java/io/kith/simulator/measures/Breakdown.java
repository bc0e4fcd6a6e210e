package io.kith.simulator.measures;

import io.kith.protocol.time.Nanos;
import io.kith.simulator.workload.Workload;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The copies of all channels by source, by second and by latency: what becomes a run's {@link Figures.Details}. */
final class Breakdown {
    private static final long LATENCY_STEP_NANOS = Nanos.millis(Figures.Details.LATENCY_STEP_MS);
    private static final int LAST_LATENCY_STEP = (int) (Recorder.DEADLINE_NANOS / LATENCY_STEP_NANOS);

    private final long[] owedBySource;
    private final long[] deliveredBySource;
    private final long[] owedBySecond;
    private final long[] gatewayCopiesBySecond;
    private final long[] latencyHistogram = new long[LAST_LATENCY_STEP + 1];

    Breakdown(Workload workload) {
        owedBySource = new long[workload.players().size()];
        deliveredBySource = new long[owedBySource.length];
        owedBySecond = new long[Math.max(1, (int) Math.ceil(workload.playSeconds()))];
        gatewayCopiesBySecond = new long[owedBySecond.length];
    }

    void owe(int source, int copies, long now) {
        owedBySource[source] += copies;
        owedBySecond[second(now)] += copies;
    }

    void withdrawOne(int source) {
        owedBySource[source]--;
    }

    void arrived(int source, long latencyNanos, boolean settles) {
        latencyHistogram[(int) Math.min(latencyNanos / LATENCY_STEP_NANOS, LAST_LATENCY_STEP)]++;
        deliveredBySource[source] += settles ? 1 : 0;
    }

    void gatewaySent(long copies, long now) {
        gatewayCopiesBySecond[second(now)] += copies;
    }

    long gatewayCopies() {
        return Arrays.stream(gatewayCopiesBySecond).sum();
    }

    Figures.Details details() {
        return new Figures.Details(
                IntStream.range(0, owedBySecond.length)
                        .mapToObj(second -> Tally.share(gatewayCopiesBySecond[second], owedBySecond[second]))
                        .toList(),
                Arrays.stream(latencyHistogram).boxed().toList(),
                IntStream.range(0, owedBySource.length)
                        .mapToObj(source -> new Figures.Source(owedBySource[source], deliveredBySource[source]))
                        .toList());
    }

    private int second(long now) {
        return (int) Math.max(0, Math.min((now - Workload.START) / Nanos.seconds(1), owedBySecond.length - 1L));
    }
}
