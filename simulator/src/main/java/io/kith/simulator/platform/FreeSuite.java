package io.kith.simulator.platform;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Suite;
import it.unimi.dsi.fastutil.HashCommon;
import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

/** Has the sizes of the real ciphers and does none of their work. It protects nothing. */
public final class FreeSuite implements Suite {
    private static final byte[] DIGEST = new byte[32];

    private static final DatagramCipher COPY = new DatagramCipher() {
        @Override
        public void seal(long sequence, byte[] frames, int length, byte[] datagram, int headerBytes) {
            System.arraycopy(frames, 0, datagram, headerBytes, length);
        }

        @Override
        public boolean open(long sequence, byte[] datagram, int length, int headerBytes, byte[] frames) {
            System.arraycopy(datagram, headerBytes, frames, 0, length - headerBytes - TAG_BYTES);
            return true;
        }
    };

    @Override
    public Identity newIdentity(RandomGenerator random) {
        byte[] key = new byte[PUBLIC_KEY_BYTES];
        random.nextBytes(key);
        return new Plain(ByteString.copyFrom(key));
    }

    @Override
    public Signer signer(byte[] seed) {
        return new Checksum(ByteString.copyFrom(seed));
    }

    @Override
    public boolean verifies(ByteString publicKey, ByteString message, ByteString signature) {
        return new Checksum(publicKey).sign(message).equals(signature);
    }

    @Override
    public DatagramCipher datagramCipher(byte[] key) {
        return COPY;
    }

    @Override
    public StreamCipher streamCipher(byte[] key) {
        return (sequence, payload) -> {};
    }

    @Override
    public Tagger tagger(byte[] key) {
        return (digest, relay) -> 0;
    }

    /** Only connection ids are read from it, and they need only differ. */
    @Override
    public UnaryOperator<byte[]> keyedHash(byte[] key) {
        long keyed = fold(0, key);
        return message ->
                ByteBuffer.allocate(DIGEST.length).putLong(fold(keyed, message)).array();
    }

    @Override
    public byte[] digest(ByteBuffer header, ByteString body) {
        return DIGEST;
    }

    private static long fold(long start, byte[] bytes) {
        long hash = start;
        for (byte each : bytes) {
            hash = HashCommon.mix(hash + each + 1);
        }
        return hash;
    }

    /** Anyone can make one, but it fails for a changed message or another key, as a signature does. */
    private record Checksum(ByteString publicKey) implements Signer {
        @Override
        public ByteString sign(ByteString message) {
            return ByteString.copyFrom(ByteBuffer.allocate(SIGNATURE_BYTES)
                    .putInt(publicKey.hashCode())
                    .putInt(message.hashCode())
                    .array());
        }
    }

    private record Plain(ByteString publicKey) implements Identity {
        @Override
        public byte[] agree(ByteString otherPublicKey) {
            byte[] secret = publicKey.toByteArray();
            for (int i = 0; i < secret.length; i++) {
                secret[i] ^= otherPublicKey.byteAt(i);
            }
            return secret;
        }
    }
}
