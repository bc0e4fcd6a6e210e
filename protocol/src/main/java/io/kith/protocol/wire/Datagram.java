package io.kith.protocol.wire;

import io.kith.protocol.Limits;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.link.AddressKind;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A datagram's layout: version, connection id and sequence number in the clear, then sealed frames and their tag. */
public final class Datagram {
    public static final byte VERSION = 1;
    public static final int HEADER_BYTES = 1 + Long.BYTES + Integer.BYTES;
    public static final int OVERHEAD_BYTES = HEADER_BYTES + Suite.TAG_BYTES;
    public static final int MAX_FRAMES_BYTES = Limits.DATAGRAM_BYTES - OVERHEAD_BYTES;

    /** What IPv4 and UDP put in front. */
    public static final int IPV4_HEADER_BYTES = 28;

    private static final int IPV6_HEADER_BYTES = 48;

    /** TCP and IPv4 with timestamps, a TLS record, and the datagram's framing within it. */
    private static final int TLS_HEADER_BYTES = 52 + 22 + 7;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private Datagram() {}

    /** The checks that need no connection. Null if the datagram passes them. */
    public static @Nullable Drop screen(byte[] datagram, int length) {
        if (length < OVERHEAD_BYTES) {
            return Drop.TOO_SHORT;
        }
        if (length > Limits.DATAGRAM_BYTES) {
            return Drop.TOO_LONG;
        }
        return datagram[0] == VERSION ? null : Drop.UNKNOWN_VERSION;
    }

    public static long connectionId(byte[] datagram) {
        return (long) LONGS.get(datagram, 1);
    }

    /** The low 32 bits of the sequence number. */
    public static int sequence(byte[] datagram) {
        return (int) INTS.get(datagram, 1 + Long.BYTES);
    }

    public static void writeHeader(byte[] datagram, long connectionId, long sequence) {
        datagram[0] = VERSION;
        LONGS.set(datagram, 1, connectionId);
        INTS.set(datagram, 1 + Long.BYTES, (int) sequence);
    }

    /** What a datagram of this length costs an uplink. */
    public static int bytesOnWire(InetSocketAddress to, int length) {
        if (AddressKind.isTls(to)) {
            return length + TLS_HEADER_BYTES;
        }
        return length + (to.getAddress() instanceof Inet4Address ? IPV4_HEADER_BYTES : IPV6_HEADER_BYTES);
    }
}
