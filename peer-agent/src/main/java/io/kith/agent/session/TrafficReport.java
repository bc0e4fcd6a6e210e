package io.kith.agent.session;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.Path;
import io.kith.agent.source.OutboundStream;
import io.kith.agent.source.Outbox;
import io.kith.agent.source.Recipient;
import io.kith.protocol.rpc.Detour;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Traffic;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Tells the tracker, for operators, which paths this agent's streams take. */
final class TrafficReport {
    private static final long INTERVAL_NANOS = seconds(10);
    private static final long WATCHED_INTERVAL_NANOS = seconds(1);

    private final Map<Path, Long> told = new EnumMap<>(Path.class);
    private boolean watched;
    private long toldAt;

    void setWatched(boolean watched) {
        this.watched = watched;
    }

    /** Only a watcher is worth a message of its own. */
    boolean isDue(long now) {
        return watched && now - toldAt >= WATCHED_INTERVAL_NANOS;
    }

    void write(FromAgent.Builder report, Outbox outbox, long now) {
        if (!isDue(now) && now - toldAt < INTERVAL_NANOS && !report.getGoodbye()) {
            return;
        }
        toldAt = now;
        Traffic.Builder traffic = report.getTrafficBuilder()
                .setDirectBytes(increase(outbox, Path.DIRECT))
                .setRelayedBytes(increase(outbox, Path.RELAYED))
                .setGatewayBytes(increase(outbox, Path.GATEWAY));
        for (OutboundStream stream : outbox.streams()) {
            traffic.setLeases(traffic.getLeases() + stream.leases().size());
            if (watched) {
                addDetours(stream, traffic);
            }
        }
    }

    private long increase(Outbox outbox, Path path) {
        long total = outbox.streams().stream()
                .mapToLong(stream -> stream.bytes(path))
                .sum();
        return total - Objects.requireNonNullElse(told.put(path, total), 0L);
    }

    private static void addDetours(OutboundStream stream, Traffic.Builder traffic) {
        Map<Integer, Detour.Builder> byRelay = new LinkedHashMap<>();
        for (Recipient recipient : stream.audience()) {
            if (recipient.path() != Path.DIRECT) {
                byRelay.computeIfAbsent(
                                stream.relayOf(recipient),
                                relay -> Detour.newBuilder()
                                        .setChannel(stream.channel().getNumber())
                                        .setRelay(relay))
                        .addReceivers(recipient.contact().member());
            }
        }
        byRelay.values().forEach(traffic::addDetours);
    }
}
