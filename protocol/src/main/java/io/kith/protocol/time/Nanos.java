package io.kith.protocol.time;

/** Spans of time, in the unit that all protocol logic uses. */
public final class Nanos {
    /** The deadline of something that is not due at all. */
    public static final long NEVER = Long.MAX_VALUE;

    /** The time of something that has not happened yet: long ago, and safe to subtract from. */
    public static final long LONG_AGO = Long.MIN_VALUE / 4;

    private Nanos() {}

    public static long millis(long count) {
        return count * 1_000_000;
    }

    public static long seconds(long count) {
        return count * 1_000_000_000;
    }
}
