package io.kith.gateway;

import io.kith.gateway.fanout.Counters;
import io.kith.gateway.fanout.Gateway;
import io.kith.gateway.ledger.LedgerExchange;
import io.kith.gateway.trackers.Trackers;
import io.kith.gateway.udp.GatewayLoop;
import io.kith.protocol.Limits;
import io.kith.protocol.wire.Drop;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Shows Micrometer a copy of the gateway's counters, taken each second, so that the packet path shares nothing. */
final class GatewayMetrics {
    private final GatewayLoop loop;
    private final MeterRegistry meters;
    private final Map<String, List<Meter>> byWorld = new HashMap<>();
    private volatile Counters latest;

    GatewayMetrics(GatewayLoop loop, Trackers trackers, LedgerExchange ledger, MeterRegistry meters) {
        this.loop = loop;
        this.meters = meters;
        this.latest = loop.ask(Gateway::counters);
        Gauge.builder("kith.gateway.trackers", trackers, Trackers::connected)
                .description("Tracker replicas that the gateway is registered with")
                .register(meters);
        Gauge.builder("kith.gateway.unreported.tallies", ledger, LedgerExchange::unreported)
                .description("Usage totals that the ledger has yet to acknowledge")
                .register(meters);
    }

    void start() {
        for (Drop reason : Drop.values()) {
            counter("kith.datagrams.dropped", counters -> counters.drops().getOrDefault(reason, 0L))
                    .description("Datagrams, frames and updates that were thrown away")
                    .tag("reason", reason.label())
                    .register(meters);
        }
        counter("kith.gateway.trunk.bytes", Counters::trunkBytes)
                .description("Bytes sent to other gateways, IP headers included")
                .register(meters);
        loop.every(Duration.ofSeconds(1), (gateway, now) -> show(gateway.counters()));
    }

    private void show(Counters counters) {
        byWorld.forEach((world, its) -> {
            if (!counters.worlds().containsKey(world)) {
                its.forEach(meters::remove);
            }
        });
        byWorld.keySet().retainAll(counters.worlds().keySet());
        latest = counters;
        counters.worlds().keySet().forEach(world -> byWorld.computeIfAbsent(world, this::register));
    }

    private List<Meter> register(String world) {
        Function<Counters, Counters.OfWorld> its =
                counters -> counters.worlds().getOrDefault(world, Counters.OfWorld.NONE);
        List<Meter> all = new ArrayList<>();
        for (int number = 0; number < Limits.CHANNELS; number++) {
            int channel = number;
            all.add(counter(
                            "kith.gateway.channel.copies",
                            counters -> its.apply(counters).copiesByChannel().get(channel))
                    .description("Copies of updates queued for players, by the channel's number")
                    .tags("world", world, "channel", String.valueOf(channel))
                    .register(meters));
        }
        Collections.addAll(
                all,
                counter(
                                "kith.gateway.tunnelled",
                                counters -> its.apply(counters).tunnelled())
                        .description("Datagrams passed from one player to another")
                        .tag("world", world)
                        .register(meters),
                counter(
                                "kith.gateway.control.bytes",
                                counters -> its.apply(counters).controlBytes())
                        .description("Bytes sent to players in datagrams that held no update")
                        .tag("world", world)
                        .register(meters),
                counter("kith.gateway.copies", counters -> its.apply(counters).copies())
                        .description("Copies of updates sent to players")
                        .tag("world", world)
                        .register(meters),
                counter(
                                "kith.gateway.sent.bytes",
                                counters -> its.apply(counters).bytes())
                        .description("Bytes sent to players, IP headers included")
                        .tag("world", world)
                        .register(meters),
                Gauge.builder("kith.gateway.players", () -> its.apply(latest).players())
                        .description("Players seated at this gateway")
                        .tag("world", world)
                        .register(meters));
        return all;
    }

    private FunctionCounter.Builder<GatewayMetrics> counter(String name, ToDoubleFunction<Counters> value) {
        return FunctionCounter.builder(name, this, self -> value.applyAsDouble(self.latest));
    }
}
