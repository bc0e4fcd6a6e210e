package io.kith.simulator.measures;

import io.kith.protocol.time.Nanos;
import org.HdrHistogram.Histogram;

/** Any number of spans of time in fixed memory, to three digits. A span may be endless. */
final class Durations {
    private static final long ENDLESS_MICROS = 1L << 40;

    private final Histogram micros = new Histogram(ENDLESS_MICROS, 3);

    void add(long nanos) {
        micros.recordValue(nanos == Nanos.NEVER ? ENDLESS_MICROS : nanos / 1000);
    }

    void addAll(Durations others) {
        micros.add(others.micros);
    }

    /** In milliseconds; 0 if there are no spans. */
    double percentile(double percent) {
        long value = micros.getValueAtPercentile(percent);
        return value >= ENDLESS_MICROS ? Double.POSITIVE_INFINITY : Math.round(value / 10.0) / 100.0;
    }
}
