package io.kith.agent.mesh;

/** Puts an uplink's two budgets, of bytes and of datagrams, into one currency. */
public final class Cost {
    private Cost() {}

    /** One copy of a stream, in bytes a second: its own, or the same part of the byte budget as it takes of the other. */
    public static int of(int bytesPerSecond, int datagramsPerSecond, Uplink uplink) {
        long asDatagrams =
                (long) datagramsPerSecond * uplink.plannableBytesPerSecond() / uplink.plannableDatagramsPerSecond();
        return (int) Math.min(Integer.MAX_VALUE, Math.max(bytesPerSecond, asDatagrams));
    }
}
