package io.kith.simulator.run;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Frames;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

/**
 * Makes a dropper of the real agent, by spoiling each relayed copy just before it is sealed. The agent believes that it
 * forwards, so it keeps its leases and its paths alive, which is the hardest kind of dropper to notice.
 */
record DroppingSuite(Suite honest) implements Suite {
    /** Receivers skip a frame whose type they do not know. */
    private static final byte UNKNOWN_TYPE = (byte) 0xff;

    @Override
    public DatagramCipher datagramCipher(byte[] key) {
        DatagramCipher cipher = honest.datagramCipher(key);
        return new DatagramCipher() {
            @Override
            public void seal(long sequence, byte[] frames, int length, byte[] datagram, int headerBytes) {
                spoilRelayedCopies(frames, length);
                cipher.seal(sequence, frames, length, datagram, headerBytes);
            }

            @Override
            public boolean open(long sequence, byte[] datagram, int length, int headerBytes, byte[] frames) {
                return cipher.open(sequence, datagram, length, headerBytes, frames);
            }
        };
    }

    private static void spoilRelayedCopies(byte[] frames, int length) {
        int offset = 0;
        for (Frame frame : Objects.requireNonNull(Frames.read(frames, length))) {
            if (frame instanceof Frame.Relayed) {
                frames[offset] = UNKNOWN_TYPE;
            }
            offset += frame.size();
        }
    }

    @Override
    public Identity newIdentity(RandomGenerator random) {
        return honest.newIdentity(random);
    }

    @Override
    public Signer signer(byte[] seed) {
        return honest.signer(seed);
    }

    @Override
    public boolean verifies(ByteString publicKey, ByteString message, ByteString signature) {
        return honest.verifies(publicKey, message, signature);
    }

    @Override
    public StreamCipher streamCipher(byte[] key) {
        return honest.streamCipher(key);
    }

    @Override
    public Tagger tagger(byte[] key) {
        return honest.tagger(key);
    }

    @Override
    public UnaryOperator<byte[]> keyedHash(byte[] key) {
        return honest.keyedHash(key);
    }

    @Override
    public byte[] digest(ByteBuffer header, ByteString body) {
        return honest.digest(header, body);
    }
}
