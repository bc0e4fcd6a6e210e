package io.kith.cli.platform;

import io.kith.service.RunningService;
import io.kith.service.Service;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.springframework.boot.health.actuate.endpoint.HealthEndpoint;
import org.springframework.boot.health.contributor.Status;
import org.springframework.core.NestedExceptionUtils;

/** The four services as contexts in this JVM. */
final class Services implements Closeable {
    private static final Duration HEALTHY_WITHIN = Duration.ofSeconds(60);
    private static final Duration POLL = Duration.ofMillis(50);

    private final List<CompletableFuture<RunningService>> starts;

    /** Starts them side by side. */
    Services(Wiring wiring) {
        starts = wiring.settings().entrySet().stream()
                .map(each -> start(each.getKey(), each.getValue()))
                .toList();
    }

    /** Returns once a player could join and be given a gateway. */
    void awaitHealthy() throws IOException {
        try {
            CompletableFuture.allOf(starts.toArray(CompletableFuture<?>[]::new)).join();
        } catch (CompletionException e) {
            throw new IOException("A service did not start: " + NestedExceptionUtils.getMostSpecificCause(e), e);
        }
        long deadline = System.nanoTime() + HEALTHY_WITHIN.toNanos();
        for (RunningService service : running()) {
            while (!service.bean(HealthEndpoint.class).health().getStatus().equals(Status.UP)) {
                if (System.nanoTime() - deadline > 0) {
                    throw new IOException("The " + service.context().getId() + " started, but did not become healthy");
                }
                LockSupport.parkNanos(POLL.toNanos());
            }
        }
    }

    /** Those that have started so far. */
    List<RunningService> running() {
        return starts.stream()
                .filter(start -> start.isDone() && !start.isCompletedExceptionally())
                .map(CompletableFuture::join)
                .toList();
    }

    @Override
    public void close() {
        running().forEach(RunningService::close);
    }

    private static CompletableFuture<RunningService> start(Service service, Map<String, Object> settings) {
        return CompletableFuture.supplyAsync(
                () -> service.start(settings), task -> new Thread(task, "start-" + service.name()).start());
    }
}
