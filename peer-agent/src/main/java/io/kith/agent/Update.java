package io.kith.agent;

/**
 * What another player published.
 *
 * @param payload the game's own copy, to keep or change
 * @param sequence counts the source's updates on this channel from 0; they may come out of order, and some never
 * @param sentMillis when it was published, by a clock that started when the source joined
 */
@SuppressWarnings("ArrayRecordComponent") // Games decode arrays, and a copy for each update would buy nothing.
public record Update(String from, String channel, byte[] payload, int sequence, int sentMillis, Path path) {}
