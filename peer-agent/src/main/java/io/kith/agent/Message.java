package io.kith.agent;

/**
 * What another player sent to this one alone.
 *
 * @param payload the game's own copy, to keep or change
 */
@SuppressWarnings("ArrayRecordComponent") // As for an update.
public record Message(String from, String channel, byte[] payload, Delivery delivery) {}
