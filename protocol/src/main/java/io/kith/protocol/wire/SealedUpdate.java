package io.kith.protocol.wire;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.kith.protocol.Limits;
import io.kith.protocol.crypto.Suite;
import java.nio.ByteBuffer;

/**
 * One update as every path carries it: the payload under the stream's key, and the rest readable by a forwarder.
 *
 * @param keyId which of the stream's keys
 * @param sentMillis the source's own clock, which starts when it joins
 */
public record SealedUpdate(int channel, int keyId, int sequence, int sentMillis, ByteString ciphertext) {
    public static final int HEADER_BYTES = 1 + 3 * Integer.BYTES;

    public int size() {
        return HEADER_BYTES + ciphertext.size();
    }

    /** The hash that a relayed copy's tag covers. */
    public byte[] digest(Suite suite) {
        return suite.digest(writeHeader(ByteBuffer.allocate(HEADER_BYTES)).flip(), ciphertext);
    }

    /** A copy that outlives the datagram that it came in. */
    public SealedUpdate kept() {
        return new SealedUpdate(
                channel, keyId, sequence, sentMillis, UnsafeByteOperations.unsafeWrap(ciphertext.toByteArray()));
    }

    void write(ByteBuffer out) {
        ciphertext.copyTo(writeHeader(out));
    }

    private ByteBuffer writeHeader(ByteBuffer out) {
        return out.put((byte) channel).putInt(keyId).putInt(sequence).putInt(sentMillis);
    }

    static SealedUpdate read(ByteBuffer in, boolean lend) {
        SealedUpdate update = new SealedUpdate(
                in.get() & 0xff,
                in.getInt(),
                in.getInt(),
                in.getInt(),
                lend
                        ? UnsafeByteOperations.unsafeWrap(in.array(), in.arrayOffset() + in.position(), in.remaining())
                        : ByteString.copyFrom(in));
        if (update.channel >= Limits.CHANNELS || update.ciphertext.size() > Limits.UPDATE_BYTES) {
            throw new IllegalArgumentException("An update is past a limit");
        }
        return update;
    }
}
