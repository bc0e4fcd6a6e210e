package io.kith.agent.room;

import io.kith.protocol.rpc.room.Pulse;
import io.kith.protocol.rpc.room.SavedState;

/** Names a snapshot. */
record Stamp(Spell spell, long version) {
    static final Stamp NONE = new Stamp(new Spell(0, 0), 0);

    static Stamp of(SavedState saved) {
        return new Stamp(new Spell(saved.getSigner(), saved.getFirstTerm()), saved.getVersion());
    }

    /** Of the one that the pulse's sender holds. */
    static Stamp of(Pulse pulse) {
        return new Stamp(
                new Spell(pulse.getSnapshotSigner(), pulse.getSnapshotFirstTerm()), pulse.getSnapshotVersion());
    }
}
