package io.kith.agent.messages;

import com.google.protobuf.ByteString;
import io.kith.protocol.Limits;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What became of a reliable message. */
record Answer(Id id, Verdict verdict) {
    private static final int BYTES = 2 + Integer.BYTES;
    private static final List<Verdict> VERDICTS = List.of(Verdict.values());

    /** Messages are numbered from 0 within a channel, by both ends, so the number does not travel with them. */
    record Id(int channel, int number) {}

    /** Its place in this list goes on the wire. */
    enum Verdict {
        TAKEN,
        REFUSED,
        FULL
    }

    ByteString write() {
        return ByteString.copyFrom(ByteBuffer.allocate(BYTES)
                .put((byte) id.channel)
                .putInt(id.number)
                .put((byte) VERDICTS.indexOf(verdict))
                .flip());
    }

    /** Null if it is malformed. A verdict that this version does not know counts as a refusal. */
    static @Nullable Answer read(ByteString bytes) {
        if (bytes.size() < BYTES || Byte.toUnsignedInt(bytes.byteAt(0)) >= Limits.CHANNELS) {
            return null;
        }
        ByteBuffer in = bytes.asReadOnlyByteBuffer();
        Id id = new Id(in.get(), in.getInt());
        int verdict = Byte.toUnsignedInt(in.get());
        return new Answer(id, verdict < VERDICTS.size() ? VERDICTS.get(verdict) : Verdict.REFUSED);
    }
}
