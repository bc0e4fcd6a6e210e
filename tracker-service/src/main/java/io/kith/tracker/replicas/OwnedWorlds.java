package io.kith.tracker.replicas;

import io.kith.tracker.core.WorldCensus;
import io.kith.tracker.loop.CoreLoop;
import io.kith.tracker.worlds.Amendments;
import io.kith.tracker.worlds.Ejections;
import io.kith.tracker.worlds.StoredWorld;
import io.kith.tracker.worlds.WorldStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Keeps the core's worlds the same as those that PostgreSQL says are this replica's. One thread makes every call. */
@Component
final class OwnedWorlds {
    private static final Logger LOG = LoggerFactory.getLogger(OwnedWorlds.class);

    /** A world that has been empty for this long is let go, so a replica's work follows the worlds in use. */
    private static final Duration IDLE = Duration.ofMinutes(10);

    private final Map<String, LeaseStore.Lease> held = new HashMap<>();
    private final Map<String, Long> usedAtNanos = new HashMap<>();
    private final UUID self;
    private final LeaseStore leases;
    private final WorldStore worlds;
    private final Ejections ejections;
    private final Amendments amendments;
    private final CoreLoop loop;

    OwnedWorlds(
            Heartbeat heartbeat,
            LeaseStore leases,
            WorldStore worlds,
            Ejections ejections,
            Amendments amendments,
            CoreLoop loop) {
        this.self = heartbeat.id;
        this.leases = leases;
        this.worlds = worlds;
        this.ejections = ejections;
        this.amendments = amendments;
        this.loop = loop;
    }

    /** Starts to serve a world that has just been claimed. */
    void take(LeaseStore.Lease lease) {
        drop(lease.name());
        load(lease, 0);
        LOG.info("Serving the world {} at epoch {}", lease.name(), lease.epoch());
    }

    void follow() {
        Map<String, LeaseStore.Lease> current =
                leases.heldBy(self).stream().collect(Collectors.toMap(LeaseStore.Lease::name, lease -> lease));
        for (LeaseStore.Lease before : List.copyOf(held.values())) {
            LeaseStore.Lease lease = current.get(before.name());
            if (lease == null) {
                lose(before.name());
            } else if (lease.version() != before.version() && serves(before.name())) {
                load(lease, before.version());
            }
        }
    }

    void tidy() {
        for (WorldCensus census :
                loop.call((core, now) -> core.inspector().censuses(now)).join()) {
            if (census.players() > 0) {
                usedAtNanos.replace(census.world(), System.nanoTime());
            }
        }
        for (Map.Entry<String, Long> used : Map.copyOf(usedAtNanos).entrySet()) {
            if (System.nanoTime() - used.getValue() > IDLE.toNanos()) {
                leases.release(used.getKey(), self);
                drop(used.getKey());
            }
        }
        ejections.prune();
        amendments.prune();
        leases.prune();
    }

    boolean serves(String world) {
        return loop.call((core, now) -> core.inspector().serves(world)).join();
    }

    /** All that is stored reaches the core in one step, so that no ejected or silenced player slips in between. */
    private void load(LeaseStore.Lease lease, long sinceVersion) {
        String name = lease.name();
        StoredWorld world = worlds.find(name).orElse(null);
        if (world == null) {
            return;
        }
        List<Ejections.Ejection> recent = ejections.since(name, sinceVersion);
        List<Amendments.Amendment> amended = amendments.since(name, sinceVersion);
        List<Ejections.Ejection> extended = loop.call((core, now) -> {
                    core.putWorld(world.spec(lease.epoch()), now);
                    for (Amendments.Amendment amendment : amended) {
                        core.setGrant(
                                name, amendment.player(), amendment.allowed().grant(), now);
                        core.setGroups(name, amendment.player(), amendment.groups(), now);
                    }
                    return recent.stream()
                            .map(ejection -> new Ejections.Ejection(
                                    ejection.player(),
                                    core.eject(name, ejection.player(), ejection.revokedThroughMillis(), now)))
                            .collect(Collectors.toCollection(ArrayList::new));
                })
                .join();
        held.put(name, new LeaseStore.Lease(name, lease.epoch(), world.version()));
        usedAtNanos.put(name, System.nanoTime());
        extended.removeAll(Set.copyOf(recent));
        extended.forEach(ejection -> ejections.extend(name, ejection));
    }

    private void lose(String world) {
        if (leases.holder(world).isEmpty()) {
            loop.run((core, now) -> core.deleteWorld(world, now));
        } else {
            LOG.info("The world {} has passed to another replica", world);
        }
        drop(world);
    }

    private void drop(String world) {
        held.remove(world);
        usedAtNanos.remove(world);
        loop.call((core, now) -> {
                    core.handOver(world);
                    return world;
                })
                .join();
    }
}
