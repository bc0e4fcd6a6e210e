package io.kith.agent.messages;

import com.google.protobuf.ByteString;
import io.kith.agent.Delivery;
import io.kith.protocol.Limits;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A message that is sent once, as a post carries it.
 *
 * @param number counts the sequenced ones on its channel; an unreliable one has none on the wire
 */
record Note(int channel, Delivery delivery, int number, ByteString payload) {
    private static final int SEQUENCED = 0x80;

    ByteString write() {
        ByteBuffer header = ByteBuffer.allocate(1 + Integer.BYTES);
        if (delivery == Delivery.SEQUENCED) {
            header.put((byte) (SEQUENCED | channel)).putInt(number);
        } else {
            header.put((byte) channel);
        }
        return ByteString.copyFrom(header.flip()).concat(payload);
    }

    /** Null if it is malformed. */
    static @Nullable Note read(ByteString bytes) {
        if (bytes.isEmpty()) {
            return null;
        }
        ByteBuffer in = bytes.asReadOnlyByteBuffer();
        int first = Byte.toUnsignedInt(in.get());
        int channel = first & ~SEQUENCED;
        Delivery delivery = first < SEQUENCED ? Delivery.UNRELIABLE : Delivery.SEQUENCED;
        int start = first < SEQUENCED ? 1 : 1 + Integer.BYTES;
        if (channel >= Limits.CHANNELS || bytes.size() < start || bytes.size() - start > delivery.mostBytes()) {
            return null;
        }
        return new Note(channel, delivery, first < SEQUENCED ? 0 : in.getInt(), bytes.substring(start));
    }
}
