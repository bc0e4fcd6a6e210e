package io.kith.agent;

/**
 * Something that a player does in a room, which every member hears begin and complete.
 *
 * @param number counts the player's interactions in this join
 * @param outcome empty until it is complete
 */
@SuppressWarnings("ArrayRecordComponent") // As in Update.
public record Interaction(String player, long number, String kind, byte[] details, byte[] outcome) {}
