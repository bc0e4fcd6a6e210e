package io.kith.protocol;

/** The sizes that every part of Kith enforces. */
public final class Limits {
    public static final int DATAGRAM_BYTES = 1200;
    public static final int UPDATE_BYTES = 1024;
    public static final int MESSAGE_BYTES = 64 * 1024;

    /** The reliable messages that one player may have sent another and had no answer to. */
    public static final int UNANSWERED_MESSAGE_BYTES = 4 * MESSAGE_BYTES;

    public static final int CHANNELS = 16;
    public static final int RECEIVERS = 256;
    public static final int WORLD_PLAYERS = 50_000;
    public static final int FRIENDS = 10_000;
    public static final int ID_CHARACTERS = 128;

    /** The players that one agent may be introduced to at a time. */
    public static final int CONTACTS = 2048;

    /** The updates that one stream may carry in a second, whatever their size. */
    public static final int UPDATES_PER_SECOND = 128;

    private Limits() {}
}
