package io.kith.gateway.rooms;

/**
 * What a gateway gives to rooms.
 *
 * @param roomBytesPerSecond what it sends to one room's members, headers included. Past it, their streams thin
 */
public record Quota(int rooms, long roomBytesPerSecond) {
    /** A room's 64, and joiners, and those who have gone but are not yet known to have. */
    public static final int SEATS_IN_A_ROOM = 128;

    public int seats() {
        return rooms * SEATS_IN_A_ROOM;
    }
}
