package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.agent.mesh.Uplink;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Datagram;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The host's copying of its snapshots, for one spell: to its heirs at once, and to the others as its uplink allows. It
 * acknowledges each when two members hold it.
 */
final class Safekeeping {
    /** The share of the host's uplink for those who are not heirs. */
    private static final double TRICKLE_SHARE = 0.05;

    private static final long RESEND_NANOS = seconds(3);
    private static final int MOST_PENDING = 1024;
    private static final Sent NOTHING = new Sent(0, Nanos.LONG_AGO);

    private final Fellows fellows;
    private final Table table;
    private final Snapshots snapshots;
    private final Uplink uplink;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private final Map<Integer, Sent> sent = new HashMap<>();
    private long trickleAt;

    private record Pending(long version, CompletableFuture<Long> acknowledged) {}

    private record Sent(long version, long at) {}

    Safekeeping(Fellows fellows, Table table, Snapshots snapshots, Uplink uplink) {
        this.fellows = fellows;
        this.table = table;
        this.snapshots = snapshots;
        this.uplink = uplink;
    }

    void save(ByteString state, CompletableFuture<Long> acknowledged, long now) {
        if (pending.size() >= MOST_PENDING) {
            acknowledged.completeExceptionally(
                    new IllegalStateException(MOST_PENDING + " snapshots are unacknowledged already"));
            return;
        }
        pending.add(new Pending(snapshots.save(state), acknowledged));
        review(now);
    }

    /** Sends what is due, and acknowledges what is safe. */
    void review(long now) {
        if (snapshots.stamp().version() == 0) {
            return;
        }
        List<Fellow> members = fellows.in(table.roll());
        spread(members, now);
        sent.keySet().removeIf(member -> !table.roll().isPresent(member));
        int needed = Math.max(1, Math.min(Roll.HEIRS, members.size()));
        while (!pending.isEmpty()
                && members.stream()
                                .filter(fellow -> holding(fellow) >= pending.getFirst().version)
                                .count()
                        >= needed) {
            Pending safe = pending.remove();
            safe.acknowledged.complete(safe.version);
        }
    }

    /** Goes ahead of the host's farewell, on the same lane, so the heir has it when it takes over. */
    void handOver(long now) {
        for (int heir : table.roll().heirs()) {
            Fellow fellow = fellows.living(heir);
            if (fellow != null && lastSent(fellow).version < snapshots.stamp().version()) {
                send(fellow, now);
            }
        }
    }

    void abandon() {
        for (Pending each = pending.poll(); each != null; each = pending.poll()) {
            each.acknowledged.completeExceptionally(new IllegalStateException("This member is no longer the host"));
        }
    }

    private void spread(List<Fellow> members, long now) {
        Fellow longestWithout = null;
        for (Fellow fellow : members) {
            boolean heir = table.roll().heirs().contains(fellow.member());
            if (heir && isDue(fellow, now)) {
                send(fellow, now);
            } else if (now >= trickleAt
                    && isDue(fellow, now)
                    && (longestWithout == null || lastSent(fellow).at < lastSent(longestWithout).at)) {
                longestWithout = fellow;
            }
        }
        if (longestWithout != null) {
            int bytes = snapshots.bytes() + Datagram.OVERHEAD_BYTES + Datagram.IPV4_HEADER_BYTES;
            trickleAt = now + (long) (seconds(bytes) / (TRICKLE_SHARE * uplink.plannableBytesPerSecond()));
            send(longestWithout, now);
        }
    }

    /** One at a time is on its way to each member, so a game that saves often only makes them skip some. */
    private boolean isDue(Fellow fellow, long now) {
        Sent last = lastSent(fellow);
        long holding = holding(fellow);
        return holding < snapshots.stamp().version()
                && fellow.pulse.getHost() == fellows.self()
                && (holding >= last.version
                        || (now - last.at > RESEND_NANOS
                                && !fellow.contact.connection().lanes().isStruggling(now)));
    }

    private long holding(Fellow fellow) {
        Stamp stamp = Stamp.of(fellow.pulse);
        return stamp.spell().equals(snapshots.stamp().spell())
                ? Math.min(stamp.version(), lastSent(fellow).version)
                : 0;
    }

    private Sent lastSent(Fellow fellow) {
        return sent.getOrDefault(fellow.member(), NOTHING);
    }

    private void send(Fellow to, long now) {
        sent.put(to.member(), new Sent(snapshots.stamp().version(), now));
        snapshots.send(to, now);
    }
}
