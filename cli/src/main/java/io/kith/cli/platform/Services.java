package io.kith.cli.platform;

import io.kith.gateway.GatewayApplication;
import io.kith.ledger.LedgerApplication;
import io.kith.service.RunningService;
import io.kith.service.Service;
import io.kith.social.SocialGraphApplication;
import io.kith.tracker.TrackerApplication;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.springframework.boot.health.actuate.endpoint.HealthEndpoint;
import org.springframework.boot.health.contributor.Status;
import org.springframework.core.NestedExceptionUtils;

/** The four services as contexts in this JVM, each told where the others are. */
final class Services implements Closeable {
    private static final Duration HEALTHY_WITHIN = Duration.ofSeconds(60);
    private static final Duration POLL = Duration.ofMillis(50);

    /** Callers come before those whom they call, which is the order to stop in. */
    private final List<CompletableFuture<RunningService>> starts;

    /** Starts them side by side. {@code shared} is given to all four. */
    Services(Ports ports, Exposure exposure, Map<String, Object> shared) {
        Map<String, Object> gateway = new HashMap<>(shared);
        gateway.put("kith.gateway.port", ports.gateway().players());
        gateway.put("kith.gateway.public-addresses", exposure.host());
        // There is no other gateway for its players to be moved to.
        gateway.put("kith.gateway.drain-timeout", "0s");
        gateway.putAll(exposure.inside("kith.tracker", ports.tracker()));
        gateway.putAll(exposure.inside("kith.ledger", ports.ledger()));

        Map<String, Object> tracker = new HashMap<>(shared);
        tracker.putAll(exposure.inside("kith.social-graph", ports.socialGraph()));
        tracker.putAll(exposure.inside("kith.ledger", ports.ledger()));
        tracker.putAll(exposure.inside("kith.replica", ports.tracker()));
        tracker.putAll(exposure.outside("kith.public.tracker", ports.tracker()));
        tracker.putAll(exposure.outside("kith.public.ledger", ports.ledger()));
        tracker.putAll(exposure.outside("kith.public.social-graph", ports.socialGraph()));

        starts = List.of(
                start(GatewayApplication.SERVICE, ports.gateway(), gateway),
                start(TrackerApplication.SERVICE, ports.tracker(), tracker),
                start(LedgerApplication.SERVICE, ports.ledger(), shared),
                start(SocialGraphApplication.SERVICE, ports.socialGraph(), shared));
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

    private static CompletableFuture<RunningService> start(
            Service service, Ports.Pair ports, Map<String, Object> given) {
        Map<String, Object> settings = new HashMap<>(given);
        settings.put("spring.main.log-startup-info", false);
        // The gateway is quicker to start than the tracker, and would warn of its absence every time.
        settings.put("logging.level.io.kith.gateway.trackers", "error");
        settings.put("server.port", ports.http());
        settings.put("spring.grpc.server.port", ports.players());
        return CompletableFuture.supplyAsync(
                () -> service.start(settings), task -> new Thread(task, "start-" + service.name()).start());
    }
}
