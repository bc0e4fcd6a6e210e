package io.kith.agent;

/** A player within this one's area on one channel. */
public record Neighbour(String player, String channel) {}
