package io.kith.tracker.loop;

import io.kith.tracker.core.TrackerCore;
import io.kith.tracker.core.WorldCensus;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToDoubleFunction;

/** Publishes each served world's numbers, and withdraws them when the world is gone. */
final class CensusMeters {
    private final MeterRegistry registry;
    private final AtomicInteger gateways = new AtomicInteger();
    private final AtomicInteger worlds = new AtomicInteger();
    private final Map<String, WorldMeters> byWorld = new HashMap<>();

    CensusMeters(MeterRegistry registry) {
        this.registry = registry;
        Gauge.builder("kith.tracker.gateways", gateways::get)
                .description("Gateways that are up")
                .register(registry);
        Gauge.builder("kith.tracker.worlds", worlds::get)
                .description("Worlds that this replica serves")
                .register(registry);
    }

    void update(TrackerCore core, long now) {
        byWorld.values().removeIf(meters -> {
            boolean gone = !core.inspector().serves(meters.census.world());
            if (gone) {
                meters.all.forEach(registry::remove);
            }
            return gone;
        });
        for (WorldCensus census : core.inspector().censuses(now)) {
            byWorld.computeIfAbsent(census.world(), unused -> new WorldMeters(census)).census = census;
        }
        gateways.set(core.inspector().gateways());
        worlds.set(byWorld.size());
    }

    private final class WorldMeters {
        final List<Meter> all = new ArrayList<>();
        volatile WorldCensus census;

        WorldMeters(WorldCensus first) {
            census = first;
            gauge("kith.tracker.players", "Players in the world", WorldCensus::players);
            gauge("kith.tracker.unlocated.players", "Players that no gateway has heard from", WorldCensus::unlocated);
            gauge("kith.tracker.leases", "Leases on relays, as sources report them", WorldCensus::leases);
            bytes("direct", WorldCensus.Bytes::direct);
            bytes("relayed", WorldCensus.Bytes::relayed);
            bytes("gateway", WorldCensus.Bytes::gateway);
        }

        private void gauge(String name, String description, ToDoubleFunction<WorldCensus> value) {
            all.add(Gauge.builder(name, this, meters -> value.applyAsDouble(meters.census))
                    .description(description)
                    .tag("world", census.world())
                    .register(registry));
        }

        private void bytes(String path, ToDoubleFunction<WorldCensus.Bytes> value) {
            all.add(FunctionCounter.builder(
                            "kith.tracker.stream.bytes", this, meters -> value.applyAsDouble(meters.census.bytes()))
                    .description("The game's bytes, counted for each receiver, as sources report them")
                    .tags("world", census.world(), "path", path)
                    .register(registry));
        }
    }
}
