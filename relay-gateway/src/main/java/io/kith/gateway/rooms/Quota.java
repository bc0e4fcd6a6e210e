package io.kith.gateway.rooms;

/**
 * What a gateway gives to rooms.
 *
 * @param roomBytesPerSecond what it sends to one room's members, headers included. Past it, their streams thin
 */
public record Quota(int rooms, long roomBytesPerSecond) {
    /** A room's 64, and joiners, and those who have gone but are not yet known to have. */
    public static final int SEATS_IN_A_ROOM = 128;

    /** A whole room may sit behind one router, and a player who has the pass must leave seats for the others. */
    static final int SEATS_FOR_AN_ADDRESS = SEATS_IN_A_ROOM / 2;

    public int seats() {
        return rooms * SEATS_IN_A_ROOM;
    }
}
