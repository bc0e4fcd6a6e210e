package io.kith.protocol.wire;

import java.net.InetSocketAddress;

/** Where protocol logic hands its datagrams: a socket, or a virtual network. */
public interface DatagramSink {
    /**
     * Sends the first {@code length} bytes of an array that the caller reuses as soon as this returns.
     *
     * @param load what those bytes carry, for whoever keeps accounts
     */
    void send(InetSocketAddress to, byte[] datagram, int length, Load load);

    /** Whether a small datagram that cannot wait, such as the answer to a challenge, may be sent now. */
    default boolean hasRoom() {
        return true;
    }

    /**
     * The updates in a datagram; the rest of it is control.
     *
     * @param updateBytes the size of their frames
     */
    record Load(int updates, int updateBytes) {
        public static final Load CONTROL = new Load(0, 0);

        /** The control bytes on the wire in a datagram with this load. Its headers count only if it holds no update. */
        public int controlBytes(InetSocketAddress to, int length) {
            return updates == 0 ? Datagram.bytesOnWire(to, length) : length - Datagram.OVERHEAD_BYTES - updateBytes;
        }
    }
}
