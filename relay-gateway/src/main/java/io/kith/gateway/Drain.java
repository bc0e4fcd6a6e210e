package io.kith.gateway;

import io.kith.gateway.fanout.Gateway;
import io.kith.gateway.udp.GatewayLoop;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/** The first step of a shutdown: everything else keeps running while the trackers move the players away. */
final class Drain implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Drain.class);
    private static final long POLL_MILLIS = 50;

    private final GatewayLoop loop;
    private final Duration timeout;
    private volatile boolean running;

    Drain(GatewayLoop loop, Duration timeout) {
        this.loop = loop;
        this.timeout = timeout;
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        loop.tell((gateway, now) -> gateway.drain());
        long deadline = System.nanoTime() + timeout.toNanos();
        try {
            while (!loop.ask(Gateway::isDrained) && deadline - System.nanoTime() > 0) {
                Thread.sleep(POLL_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        LOG.info(
                "Stopping with {} players still seated",
                loop.ask(Gateway::counters).players());
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
