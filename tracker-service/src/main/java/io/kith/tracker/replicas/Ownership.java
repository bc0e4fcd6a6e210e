package io.kith.tracker.replicas;

import io.kith.service.database.Outages;
import io.kith.tracker.loop.CoreLoop;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.annotation.Order;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.util.ConcurrentLruCache;

/** Finds a world's owner. A world that has none goes to the first replica that needs it. */
@Component
public final class Ownership {
    private static final Logger LOG = LoggerFactory.getLogger(Ownership.class);
    private static final long BEAT_MILLIS = 400;
    private static final long TIDY_MILLIS = 60_000;
    private static final int REMEMBERED_OWNERS = 100_000;

    private final ScheduledExecutorService pulse = thread("tracker-heartbeat-");
    /** Claims and reloads take turns on this thread, so that neither undoes the other. */
    private final ScheduledExecutorService clerk = thread("tracker-leases-");

    private final Map<String, CompletableFuture<Owner>> lookups = new ConcurrentHashMap<>();
    /** Serves while PostgreSQL is down. */
    private final ConcurrentLruCache<String, AtomicReference<Owner>> lastSeen =
            new ConcurrentLruCache<>(REMEMBERED_OWNERS, unused -> new AtomicReference<>());

    private final Heartbeat heartbeat;
    private final LeaseStore leases;
    private final OwnedWorlds owned;
    private final CoreLoop loop;

    Ownership(Heartbeat heartbeat, LeaseStore leases, OwnedWorlds owned, CoreLoop loop) {
        this.heartbeat = heartbeat;
        this.leases = leases;
        this.owned = owned;
        this.loop = loop;
    }

    /** Fails if nobody can tell just now. Callers who ask at the same time share one lookup. */
    public CompletableFuture<Owner> find(String world) {
        CompletableFuture<Owner> fresh = new CompletableFuture<>();
        CompletableFuture<Owner> running = lookups.putIfAbsent(world, fresh);
        if (running != null) {
            return running;
        }
        return fresh.completeAsync(
                () -> {
                    lookups.remove(world);
                    return lookUp(world);
                },
                clerk);
    }

    /** The owner if there is a live one, without making one. It waits for PostgreSQL. */
    public Optional<Owner> current(String world) {
        return leases.holder(world).filter(LeaseStore.Holder::alive).map(this::owner);
    }

    /** Completes once this replica's worlds are as PostgreSQL had them at the call. */
    CompletableFuture<Void> catchUp() {
        return CompletableFuture.runAsync(owned::follow, clerk);
    }

    @EventListener(ApplicationStartedEvent.class)
    void start() {
        heartbeat.beat();
        repeat(pulse, BEAT_MILLIS, heartbeat::beat);
        repeat(clerk, BEAT_MILLIS, () -> {
            if (heartbeat.beating()) {
                owned.follow();
            }
        });
        repeat(clerk, TIDY_MILLIS, () -> {
            if (heartbeat.steady()) {
                owned.tidy();
            }
        });
    }

    /** The worlds are free before their agents are sent away, so the first replica that they reach can take them. */
    @EventListener(ContextClosedEvent.class)
    @Order(0)
    void leave() {
        pulse.shutdown();
        clerk.shutdown();
        heartbeat.resign();
        loop.run((core, now) -> core.inspector().censuses(now).forEach(census -> core.handOver(census.world())));
    }

    private Owner lookUp(String world) {
        if (owned.serves(world)) {
            return new Owner.Here();
        }
        if (!heartbeat.beating()) {
            return Optional.ofNullable(lastSeen.get(world).get()).orElseThrow(Ownership::unknown);
        }
        LeaseStore.Holder holder = leases.holder(world).orElse(null);
        if (holder == null) {
            return new Owner.Nobody();
        }
        Owner owner = owner(holder);
        if (owner instanceof Owner.Elsewhere && (holder.alive() || !heartbeat.steady())) {
            lastSeen.get(world).set(owner);
            return owner;
        }
        owned.take(leases.claim(world, holder.owner(), heartbeat.id).orElseThrow(Ownership::unknown));
        return new Owner.Here();
    }

    private Owner owner(LeaseStore.Holder holder) {
        UUID replica = holder.owner();
        return replica == null || replica.equals(heartbeat.id)
                ? new Owner.Here()
                : new Owner.Elsewhere(replica, Objects.requireNonNull(holder.target()));
    }

    private static IllegalStateException unknown() {
        return new IllegalStateException("The world's owner is not known just now");
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task catches what it throws.
    private static void repeat(ScheduledExecutorService thread, long millis, Runnable task) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException failure) {
                if (!Outages.caused(failure)) {
                    LOG.error("The upkeep of leases failed, and will be tried again", failure);
                }
            }
        };
        thread.scheduleWithFixedDelay(guarded, millis, millis, TimeUnit.MILLISECONDS);
    }

    private static ScheduledExecutorService thread(String name) {
        CustomizableThreadFactory factory = new CustomizableThreadFactory(name);
        factory.setDaemon(true);
        return new ScheduledThreadPoolExecutor(1, factory, new ThreadPoolExecutor.DiscardPolicy());
    }
}
