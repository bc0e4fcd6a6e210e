package io.kith.agent;

import java.util.List;
import java.util.Optional;

/** What happens in a room. A member's first events tell it of those who are there already, and of the host. */
public sealed interface RoomEvent {
    /** A member is in the table: a newcomer, or one who was lost and is back. */
    record Joined(Member member) implements RoomEvent {}

    /** A member has new attributes. */
    record Changed(Member member) implements RoomEvent {}

    /** A member is out of the table. An expulsion is reported even if its player was lost, or was on the other side of a split. */
    record Parted(String player, Parting how) implements RoomEvent {}

    enum Parting {
        LEFT,
        /** It has crashed or is cut off, which look the same from here. */
        LOST,
        /** By the panel's verdict. */
        EXPELLED,
        KICKED
    }

    /**
     * There is a new host. If it is this player, the game should now carry on from the snapshot.
     *
     * @param term rises with each new host
     * @param snapshot on the new host, the last that was acknowledged or a later one
     */
    record HostChanged(String host, long term, Optional<Snapshot> snapshot) implements RoomEvent {}

    /**
     * These members were lost, and may be playing on with a host of their own.
     *
     * @param majority whether this side can still expel
     */
    record Split(List<String> lost, boolean majority) implements RoomEvent {}

    /**
     * Two sides are one room again.
     *
     * @param host the host that stays, whose snapshot has won
     * @param snapshotKept false if that is the other side's, which then comes as {@link SnapshotReceived}
     */
    record Healed(String host, boolean snapshotKept) implements RoomEvent {}

    record SnapshotReceived(Snapshot snapshot) implements RoomEvent {}

    record Began(Interaction interaction) implements RoomEvent {}

    record Completed(Interaction interaction) implements RoomEvent {}

    /**
     * The room's uplinks cannot carry every copy of this player's streams, or can again.
     *
     * @param share of its updates that each member is sent, from 0 to 1
     */
    record Thinned(double share) implements RoomEvent {}
}
