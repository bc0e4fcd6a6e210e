package io.kith.tracker.core;

/**
 * One world in numbers.
 *
 * @param unlocated players who have been here for some seconds without any gateway having heard from them
 * @param leases those that the players hold as sources, by their own account
 */
public record WorldCensus(String world, long epoch, int players, int unlocated, long leases, Bytes bytes) {
    /** The game's bytes by path, counted for each receiver, since this tracker took the world on. */
    public record Bytes(long direct, long relayed, long gateway) {}
}
