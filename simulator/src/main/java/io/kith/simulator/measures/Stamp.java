package io.kith.simulator.measures;

import com.google.common.primitives.Ints;
import java.nio.ByteBuffer;

/** Names an update in the four bytes that open its payload: 16 bits of source, 2 of channel and 14 of sequence. */
public final class Stamp {
    private static final int SEQUENCE_BITS = 14;
    private static final int CHANNEL_BITS = 2;

    /** Sequence numbers start again after this many, which is minutes after the last copy has arrived. */
    static final int SEQUENCES = 1 << SEQUENCE_BITS;

    private Stamp() {}

    public static void write(int stamp, byte[] payload) {
        ByteBuffer.wrap(payload).putInt(stamp);
    }

    public static int read(byte[] payload) {
        return Ints.fromByteArray(payload);
    }

    static int of(int source, int channel, int sequence) {
        return (source << CHANNEL_BITS | channel) << SEQUENCE_BITS | sequence;
    }

    static int source(int stamp) {
        return stamp >>> (CHANNEL_BITS + SEQUENCE_BITS);
    }

    static int channel(int stamp) {
        return (stamp >>> SEQUENCE_BITS) & ((1 << CHANNEL_BITS) - 1);
    }

    static int sequence(int stamp) {
        return stamp & (SEQUENCES - 1);
    }
}
