package io.kith.agent;

/**
 * The game's state, as a host saved it.
 *
 * @param version counts saves from 1, and carries on from host to host
 */
@SuppressWarnings("ArrayRecordComponent") // As in Update.
public record Snapshot(long version, byte[] state) {}
