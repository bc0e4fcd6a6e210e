package io.kith.protocol.wire;

import java.util.Locale;

/** Why a datagram, a frame or an update was thrown away. Every drop is counted under one of these. */
public enum Drop {
    TOO_SHORT,
    TOO_LONG,
    UNKNOWN_VERSION,
    UNKNOWN_CONNECTION,
    REPLAYED,
    /** A datagram's tag, or a relayed update's, is wrong. */
    FORGED,
    MALFORMED,
    /** The frame makes no sense from this sender. */
    UNEXPECTED,
    UNKNOWN_CHANNEL,
    UNKNOWN_PLAYER,
    /** The receiver has no address that has answered a challenge. */
    NO_PATH,
    NO_LEASE,
    /** The stream's key did not come in time. */
    NO_KEY,
    /** The update had already come by another path. */
    DUPLICATE,
    /** A later message of its sequence had come first. */
    OVERTAKEN,
    RATE_LIMITED,
    /** The world is over its gateway budget. */
    OVER_BUDGET,
    /** A queue was full, or the wait in it too long for the update to be of use. */
    BACKLOG;

    /** The name in metrics and reports. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
