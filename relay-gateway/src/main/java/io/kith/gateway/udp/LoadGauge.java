package io.kith.gateway.udp;

import io.kith.gateway.fanout.Gateway;
import io.kith.protocol.time.Nanos;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;

/** Tells a gateway how busy its thread is. */
final class LoadGauge {
    static final Duration PERIOD = Duration.ofMillis(200);

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private long readAt = Nanos.LONG_AGO;
    private long cpuNanos;

    /** Call on the gateway's thread. */
    void read(Gateway gateway, long now) {
        long latest = threads.getCurrentThreadCpuTime();
        gateway.setLoad((double) (latest - cpuNanos) / (now - readAt));
        cpuNanos = latest;
        readAt = now;
    }
}
