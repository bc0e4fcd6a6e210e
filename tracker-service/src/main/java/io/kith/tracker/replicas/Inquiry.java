package io.kith.tracker.replicas;

/**
 * A request for a world's players, which only its owner can answer.
 *
 * @param from the first id to list, if there is such a player
 * @param watch whether agents should report their paths for a while
 */
public record Inquiry(String world, String from, int limit, boolean watch) {}
