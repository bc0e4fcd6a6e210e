package io.kith.agent.room;

import com.google.protobuf.ByteString;
import io.kith.agent.RoomEvent;
import io.kith.agent.Snapshot;
import io.kith.protocol.rpc.room.Pulse;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.rpc.room.SavedState;
import io.kith.protocol.rpc.room.Signed;
import io.kith.protocol.wire.Drop;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * This member's copy of the game's state, kept for the next host. Snapshots are signed, so no other member can pass one
 * off as a host's, and a later host's is newer than an earlier one's whatever their versions.
 */
final class Snapshots {
    /** So that no host can use the versions up. */
    private static final long LONGEST_LEAP = 1L << 32;

    private static final int LINEAGE = 4;

    private final Fellows fellows;
    private final Table table;
    private final Pulses pulses;
    private final Papers papers;
    private final RoomGame game;

    /** The spells whose snapshots count, oldest first, with their hosts' keys. */
    private final Map<Spell, ByteString> lineage = new LinkedHashMap<>();

    private @Nullable Held held;

    private record Held(Signed signed, SavedState saved) {}

    Snapshots(Fellows fellows, Table table, Pulses pulses, Papers papers, RoomGame game) {
        this.fellows = fellows;
        this.table = table;
        this.pulses = pulses;
        this.papers = papers;
        this.game = game;
    }

    Optional<Snapshot> latest() {
        return Optional.ofNullable(held)
                .map(each -> new Snapshot(
                        each.saved.getVersion(), each.saved.getState().toByteArray()));
    }

    Stamp stamp() {
        return held == null ? Stamp.NONE : Stamp.of(held.saved);
    }

    int bytes() {
        return held == null ? 0 : held.signed.getSerializedSize();
    }

    void describe(Pulse.Builder pulse) {
        if (held != null) {
            pulse.setSnapshotSigner(held.saved.getSigner())
                    .setSnapshotFirstTerm(held.saved.getFirstTerm())
                    .setSnapshotVersion(held.saved.getVersion());
        }
    }

    /** @param merged the spells before this one were the losing side's, so their snapshots no longer count */
    void onSpell(Spell spell, ByteString hostsKey, boolean merged) {
        if (merged) {
            lineage.clear();
        }
        lineage.remove(spell);
        lineage.put(spell, hostsKey);
        Bounds.trim(lineage.keySet(), LINEAGE);
    }

    /** Whether the first counts, and is the later of the two. */
    boolean isNewer(Stamp one, Stamp other) {
        List<Spell> spells = List.copyOf(lineage.keySet());
        int order = spells.indexOf(one.spell());
        int othersOrder = spells.indexOf(other.spell());
        return order >= 0 && (order == othersOrder ? one.version() > other.version() : order > othersOrder);
    }

    /** Makes the host's next snapshot, and returns its version. */
    long save(ByteString state) {
        sign(stamp().version() + 1, state);
        return stamp().version();
    }

    /** A new host puts its own name to what it goes on from. */
    void endorse() {
        if (held != null) {
            sign(held.saved.getVersion(), held.saved.getState());
        }
    }

    void send(Fellow to, long now) {
        if (held != null) {
            fellows.send(to, RoomMessage.newBuilder().setSnapshot(held.signed), now);
        }
    }

    void onWanted(Fellow from, long now) {
        if (table.shows(from.member()) && from.requests.take(1, now)) {
            send(from, now);
        }
    }

    /**
     * What the host sends is believed. Its signature matters only when it comes second-hand.
     *
     * @param fetching this member is a new host that has asked for it
     */
    void onSnapshot(Fellow from, Signed signed, int host, boolean fetching, long now) {
        SavedState saved = Papers.parse(SavedState.parser(), signed.getBody());
        if (saved == null
                || saved.getVersion() <= 0
                || saved.getVersion() - stamp().version() > LONGEST_LEAP
                || saved.getState().size() > RoomLimits.SNAPSHOT_BYTES
                || signed.getSerializedSize() > RoomLimits.SNAPSHOT_BYTES + 200) {
            fellows.drop(Drop.MALFORMED);
            return;
        }
        ByteString key = lineage.get(Stamp.of(saved).spell());
        if (from.member() == host && saved.getSigner() == host) {
            boolean news = held == null
                    || held.saved.getVersion() != saved.getVersion()
                    || !held.saved.getState().equals(saved.getState());
            held = new Held(signed, saved);
            pulses.tell(from, now);
            if (news) {
                game.onEvent(new RoomEvent.SnapshotReceived(latest().orElseThrow()));
            }
        } else if (fetching
                && key != null
                && isNewer(Stamp.of(saved), stamp())
                && fellows.verifies(from, Papers.Label.SNAPSHOT, key, signed, now)) {
            held = new Held(signed, saved);
        }
    }

    private void sign(long version, ByteString state) {
        SavedState saved = SavedState.newBuilder()
                .setSigner(fellows.self())
                .setFirstTerm(table.roll().heading().getFirstTerm())
                .setVersion(version)
                .setState(state)
                .build();
        held = new Held(papers.sign(Papers.Label.SNAPSHOT, saved), saved);
    }
}
