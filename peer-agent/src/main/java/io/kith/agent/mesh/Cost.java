package io.kith.agent.mesh;

import io.kith.protocol.wire.Datagram;

/** Puts an uplink's two budgets, of bytes and of datagrams, into one currency. */
public final class Cost {
    private Cost() {}

    /**
     * One copy of a stream, in bytes a second: its own, or the same part of the byte budget as it takes of the other.
     *
     * @param bytesPerSecond with IPv4's headers, which is how sources state it
     */
    public static int of(int bytesPerSecond, int datagramsPerSecond, Mesh mesh) {
        Uplink uplink = mesh.uplink();
        long asBytes = bytesPerSecond
                + (long) datagramsPerSecond * (mesh.presence().headerBytes() - Datagram.IPV4_HEADER_BYTES);
        long asDatagrams =
                (long) datagramsPerSecond * uplink.plannableBytesPerSecond() / uplink.plannableDatagramsPerSecond();
        return (int) Math.min(Integer.MAX_VALUE, Math.max(asBytes, asDatagrams));
    }
}
