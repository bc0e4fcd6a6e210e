package io.kith.simulator.workload;

/**
 * One kind of update that every player sends.
 *
 * @param number its place among the workload's channels, and its number in the world
 * @param radius how far it reaches, among the positions that {@link Workload#place} gives
 * @param perSecond the rate while the player is not silent
 */
public record Channel(int number, Kind kind, double radius, int bytes, double perSecond) {
    /** What a channel carries, and to whom. */
    public enum Kind {
        /** Sent steadily, to those within the radius. */
        STATE,
        /** Sent in spurts, to those within the radius. */
        VOICE,
        /** Sent in spurts, to the rest of the speaker's party. */
        PARTY
    }

    public String name() {
        return switch (kind) {
            case STATE -> "state";
            case VOICE -> "voice";
            case PARTY -> "party";
        };
    }

    public boolean isSpoken() {
        return kind != Kind.STATE;
    }

    public boolean isGroup() {
        return kind == Kind.PARTY;
    }

    public int priority() {
        return isSpoken() ? 1 : 0;
    }

    public long intervalNanos() {
        return Math.round(1e9 / perSecond);
    }

    /** A top rate for the channel that lets the stream through, with room for jitter. */
    public int maxKbps() {
        return (int) Math.ceil(1.25 * bytes * Math.max(1, perSecond) * Byte.SIZE / 1000);
    }
}
