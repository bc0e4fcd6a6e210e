package io.kith.gateway.udp;

import io.kith.protocol.time.Nanos;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Measures how busy a thread is. */
final class LoadGauge {
    static final Duration PERIOD = Duration.ofMillis(200);

    private final LongSupplier cpuClock;
    private long readAt = Nanos.LONG_AGO;
    private long cpuNanos;

    /** @param cpuClock the nanoseconds for which the thread has run */
    LoadGauge(LongSupplier cpuClock) {
        this.cpuClock = cpuClock;
    }

    /** The share of the time since the last reading. The first is next to 0, whatever starting up has cost. */
    double read(long now) {
        long latest = cpuClock.getAsLong();
        double share = (double) (latest - cpuNanos) / (now - readAt);
        cpuNanos = latest;
        readAt = now;
        return share;
    }
}
