package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.agent.RoomEvent;
import io.kith.agent.Snapshot;
import io.kith.agent.mesh.Uplink;
import io.kith.protocol.rpc.room.Pulse;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.rpc.room.SavedState;
import io.kith.protocol.rpc.room.Signed;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Drop;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The game's state, kept for the next host. The host sends each snapshot to its heirs at once and to the others as its
 * uplink allows, and acknowledges it when two members hold it. A new host hears from the pulses who holds the newest,
 * and fetches that if it lacks it. Snapshots are signed, so no other member can pass one off as the host's.
 */
final class Snapshots {
    /** The share of the host's uplink for those who are not heirs. */
    private static final double TRICKLE_SHARE = 0.05;

    /** For a new host to hear who holds what, where the heirs have not said. */
    private static final long CANVASS_NANOS = millis(600);

    private static final long FETCH_NANOS = seconds(3);
    private static final long RESEND_NANOS = seconds(3);
    /** So that no host can use the versions up. */
    private static final long LONGEST_LEAP = 1L << 32;

    private static final int MOST_PENDING = 1024;
    private static final int LINEAGE = 4;

    private final Fellows fellows;
    private final Table table;
    private final Pulses pulses;
    private final Papers papers;
    private final Uplink uplink;
    private final RoomGame game;

    /** The hosts whose snapshots count, oldest first, with their keys. */
    private final Map<Integer, ByteString> lineage = new LinkedHashMap<>();

    private final Deque<Pending> pending = new ArrayDeque<>();
    private final Map<Integer, Sent> sent = new HashMap<>();
    private final Set<Integer> asked = new HashSet<>();
    private @Nullable Held held;
    private long recoveringSince = Nanos.NEVER;
    private long trickleAt;
    private boolean handedOver;

    private record Held(Signed signed, SavedState saved) {}

    private record Pending(long version, CompletableFuture<Long> acknowledged) {}

    private record Sent(long version, long at) {}

    Snapshots(Fellows fellows, Table table, Pulses pulses, Papers papers, Uplink uplink, RoomGame game) {
        this.fellows = fellows;
        this.table = table;
        this.pulses = pulses;
        this.papers = papers;
        this.uplink = uplink;
        this.game = game;
    }

    Optional<Snapshot> latest() {
        return Optional.ofNullable(held)
                .map(each -> new Snapshot(
                        each.saved.getVersion(), each.saved.getState().toByteArray()));
    }

    void describe(Pulse.Builder pulse) {
        if (held != null) {
            pulse.setSnapshotSigner(held.saved.getSigner()).setSnapshotVersion(held.saved.getVersion());
        }
    }

    /** @param merged the hosts before this one were the losing side's, so their snapshots no longer count */
    void onHost(Profile host, boolean merged) {
        if (merged) {
            lineage.clear();
        }
        lineage.remove(host.member());
        lineage.put(host.member(), host.key());
        Bounds.trim(lineage.keySet(), LINEAGE);
    }

    /** @param handedOver the last host left politely, and so sent this member its newest first */
    void takeOver(boolean handedOver, long now) {
        this.handedOver = handedOver;
        recoveringSince = now;
        asked.clear();
        sent.clear();
    }

    void stepDown() {
        recoveringSince = Nanos.NEVER;
        for (Pending each = pending.poll(); each != null; each = pending.poll()) {
            each.acknowledged.completeExceptionally(new IllegalStateException("This member is no longer the host"));
        }
    }

    boolean isRecovering() {
        return recoveringSince != Nanos.NEVER;
    }

    /** True, once, when a new host has the best snapshot that is to be had. */
    boolean recover(long now) {
        boolean canvassing = !handedOver && now - recoveringSince < CANVASS_NANOS;
        boolean waiting = false;
        int unheard = 0;
        for (Fellow fellow : fellows.in(table.roll())) {
            if (fellow.heardAt < recoveringSince - CANVASS_NANOS / 2) {
                unheard++;
            } else if (isNewer(fellow.pulse.getSnapshotSigner(), fellow.pulse.getSnapshotVersion())
                    && !fellow.isSilent(now)) {
                waiting = true;
                if (asked.size() <= Roll.HEIRS && asked.add(fellow.member())) {
                    fellows.send(fellow, RoomMessage.newBuilder().setWantSnapshot(true), now);
                }
            }
        }
        // Two members hold what was acknowledged, so one who has yet to answer hides nothing.
        if ((waiting && now - recoveringSince < FETCH_NANOS) || (unheard >= Roll.HEIRS && canvassing)) {
            return false;
        }
        recoveringSince = Nanos.NEVER;
        if (held != null) {
            sign(held.saved.getVersion(), held.saved.getState());
        }
        return true;
    }

    void save(ByteString state, CompletableFuture<Long> acknowledged, long now) {
        if (pending.size() >= MOST_PENDING) {
            acknowledged.completeExceptionally(
                    new IllegalStateException(MOST_PENDING + " snapshots are unacknowledged already"));
            return;
        }
        long version = held == null ? 1 : held.saved.getVersion() + 1;
        sign(version, state);
        pending.add(new Pending(version, acknowledged));
        spread(now);
    }

    /** The host's turn: sends what is due, and acknowledges what is safe. */
    void spread(long now) {
        if (held == null) {
            return;
        }
        long version = held.saved.getVersion();
        List<Fellow> members = fellows.in(table.roll());
        Fellow longestWithout = null;
        for (Fellow fellow : members) {
            if (isDue(fellow, version, now) && table.roll().heirs().contains(fellow.member())) {
                send(fellow, now);
            } else if (now >= trickleAt
                    && isDue(fellow, version, now)
                    && (longestWithout == null || lastSent(fellow).at < lastSent(longestWithout).at)) {
                longestWithout = fellow;
            }
        }
        if (longestWithout != null) {
            int bytes = held.signed.getSerializedSize() + Datagram.OVERHEAD_BYTES + Datagram.IPV4_HEADER_BYTES;
            trickleAt = now + (long) (seconds(bytes) / (TRICKLE_SHARE * uplink.plannableBytesPerSecond()));
            send(longestWithout, now);
        }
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
            if (fellow != null && held != null && lastSent(fellow).version < held.saved.getVersion()) {
                send(fellow, now);
            }
        }
    }

    void onWanted(Fellow from, long now) {
        if (table.shows(from.member()) && from.requests.take(1, now)) {
            send(from, now);
        }
    }

    /** What the host sends is believed. Its signature matters only when it comes second-hand. */
    void onSnapshot(Fellow from, Signed signed, int host, long now) {
        SavedState saved = Papers.parse(SavedState.parser(), signed.getBody());
        long newest = held == null ? 0 : held.saved.getVersion();
        if (saved == null
                || saved.getVersion() <= 0
                || saved.getVersion() - newest > LONGEST_LEAP
                || saved.getState().size() > RoomLimits.SNAPSHOT_BYTES
                || signed.getSerializedSize() > RoomLimits.SNAPSHOT_BYTES + 200) {
            fellows.drop(Drop.MALFORMED);
            return;
        }
        ByteString key = lineage.get(saved.getSigner());
        if (from.member() == host && saved.getSigner() == host) {
            boolean news = held == null
                    || held.saved.getVersion() != saved.getVersion()
                    || !held.saved.getState().equals(saved.getState());
            held = new Held(signed, saved);
            pulses.tell(from, now);
            if (news) {
                game.onEvent(new RoomEvent.SnapshotReceived(latest().orElseThrow()));
            }
        } else if (isRecovering()
                && key != null
                && isNewer(saved.getSigner(), saved.getVersion())
                && fellows.verifies(from, Papers.Label.SNAPSHOT, key, signed, now)) {
            held = new Held(signed, saved);
        }
    }

    private boolean isNewer(int signer, long version) {
        List<Integer> hosts = List.copyOf(lineage.keySet());
        int order = hosts.indexOf(signer);
        if (order < 0 || held == null) {
            return order >= 0;
        }
        int heldOrder = hosts.indexOf(held.saved.getSigner());
        return order == heldOrder ? version > held.saved.getVersion() : order > heldOrder;
    }

    /** One at a time is on its way to each member, so a game that saves often only makes them skip some. */
    private boolean isDue(Fellow fellow, long version, long now) {
        Sent last = lastSent(fellow);
        return holding(fellow) < version
                && fellow.pulse.getHost() == fellows.self()
                && (holding(fellow) >= last.version
                        || (now - last.at > RESEND_NANOS
                                && !fellow.contact.connection().lanes().isStruggling(now)));
    }

    private long holding(Fellow fellow) {
        return fellow.pulse.getSnapshotSigner() == fellows.self()
                ? Math.min(fellow.pulse.getSnapshotVersion(), lastSent(fellow).version)
                : 0;
    }

    private Sent lastSent(Fellow fellow) {
        return sent.getOrDefault(fellow.member(), new Sent(0, Nanos.LONG_AGO));
    }

    private void send(Fellow to, long now) {
        if (held != null) {
            sent.put(to.member(), new Sent(held.saved.getVersion(), now));
            fellows.send(to, RoomMessage.newBuilder().setSnapshot(held.signed), now);
        }
    }

    private void sign(long version, ByteString state) {
        SavedState saved = SavedState.newBuilder()
                .setSigner(fellows.self())
                .setVersion(version)
                .setState(state)
                .build();
        held = new Held(papers.sign(Papers.Label.SNAPSHOT, saved), saved);
    }
}
