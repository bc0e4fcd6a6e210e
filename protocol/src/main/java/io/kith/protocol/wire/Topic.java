package io.kith.protocol.wire;

/** What a {@link Frame.Post} is about. Its place in this list goes on the wire, so new ones are added at the end. */
public enum Topic {
    /** The game's messages to one player. */
    MESSAGES,
    GOSSIP,
    ROOM
}
