package io.kith.protocol.gossip;

/** The limits on events. Every forwarder enforces them. */
public final class EventLimits {
    public static final int PAYLOAD_BYTES = 768;

    /** Rates are counted in fixed windows of this length, by the dates that events bear. */
    public static final int WINDOW_MILLIS = 5000;

    public static final int PLAYER_EVENTS_PER_WINDOW = 10;
    /** An origin that has seen this many from all players holds its own back. */
    public static final int WORLD_EVENTS_PER_WINDOW = 100;
    /** Forwarders allow more, so that events which origins sent unaware of each other still reach everyone. */
    public static final int FORWARDED_EVENTS_PER_WINDOW = 150;
    /** Apart from the players', so that they cannot crowd it out. */
    public static final int BACKEND_EVENTS_PER_WINDOW = 25;

    /** How far an event's date may lie behind a forwarder's clock, and how far ahead. */
    public static final long OLDEST_MILLIS = 30_000;

    public static final long EARLIEST_MILLIS = 10_000;
    /** How long an event is kept for those who missed it. */
    public static final long KEPT_MILLIS = 15_000;

    public static final long PASS_LIFE_MILLIS = 600_000;

    public static final int LINKS = 16;
    /** The spare uplink that a player needs for each branch: ten events a second of about 500 bytes. */
    public static final int BRANCH_BYTES_PER_SECOND = 8000;

    private EventLimits() {}

    /** Throws {@link IllegalArgumentException}, naming the limit, for a payload that is too long. */
    public static void checkPayload(int bytes) {
        if (bytes > PAYLOAD_BYTES) {
            throw new IllegalArgumentException("An event has at most " + PAYLOAD_BYTES + " bytes, not " + bytes);
        }
    }

    public static boolean isTimely(long atMillis, long nowMillis) {
        return atMillis >= nowMillis - OLDEST_MILLIS && atMillis <= nowMillis + EARLIEST_MILLIS;
    }
}
