package io.kith.tracker.replicas;

import io.grpc.ManagedChannel;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.service.calls.ServiceChannels;
import io.kith.tracker.loop.Addresses;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.stereotype.Component;

/** Connections to the other replicas. Those to a replica that has died are cut, and with them every call on them. */
@Component
public final class Peers {
    /** A server takes 128 calls on one connection. The rest are left for inquiries. */
    private static final int STREAMS_PER_CONNECTION = 100;

    private static final Duration DEADLINE = Duration.ofSeconds(3);

    /** One connection, and how many long-lived streams it carries. */
    public static final class Line {
        private final ManagedChannel channel;
        private final AtomicInteger streams = new AtomicInteger();
        private final long openedAtNanos = System.nanoTime();

        private Line(ManagedChannel channel) {
            this.channel = channel;
        }

        public ManagedChannel channel() {
            return channel;
        }

        public void giveBack() {
            streams.decrementAndGet();
        }
    }

    private final ServiceChannels channels;
    private final Addresses addresses;
    private final Map<UUID, List<Line>> lines = new HashMap<>();

    Peers(ServiceChannels channels, Addresses addresses, MeterRegistry meters) {
        this.channels = channels;
        this.addresses = addresses;
        Gauge.builder("kith.tracker.proxied.streams", this::streams)
                .description("Streams that this replica passes on to a world's owner")
                .register(meters);
    }

    /** Takes room for one stream, which the caller must give back. */
    public synchronized Line take(Owner.Elsewhere owner) {
        List<Line> open = lines.computeIfAbsent(owner.replica(), unused -> new ArrayList<>());
        Line line = open.stream()
                .filter(candidate -> candidate.streams.get() < STREAMS_PER_CONNECTION)
                .findFirst()
                .orElseGet(() -> connect(owner, open));
        line.streams.incrementAndGet();
        return line;
    }

    /** Spares connections opened since {@code asOfNanos}: their replica may be newer than the list. */
    synchronized void keepOnly(List<UUID> alive, long asOfNanos) {
        lines.entrySet().removeIf(entry -> {
            boolean dead = !alive.contains(entry.getKey()) && entry.getValue().get(0).openedAtNanos - asOfNanos < 0;
            if (dead) {
                entry.getValue().forEach(line -> line.channel.shutdownNow());
            }
            return dead;
        });
    }

    private Line connect(Owner.Elsewhere owner, List<Line> open) {
        ServiceAddress address =
                addresses.replica().toBuilder().setTarget(owner.target()).build();
        Line line = new Line(channels.open("tracker", address, DEADLINE));
        open.add(line);
        return line;
    }

    private synchronized int streams() {
        return lines.values().stream()
                .flatMap(List::stream)
                .mapToInt(line -> line.streams.get())
                .sum();
    }
}
