package io.kith.protocol.crypto;

import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

/**
 * The ciphers that cost time. {@link StandardSuite} is the only one that agents and services use; the simulator has
 * one of the same sizes that does no work. An instance, and all that it makes, belongs to one thread.
 */
public interface Suite {
    int PUBLIC_KEY_BYTES = 32;
    int KEY_BYTES = 16;
    int TAG_BYTES = 16;
    int SEED_BYTES = 32;
    int SIGNATURE_BYTES = 64;

    Identity newIdentity(RandomGenerator random);

    /** The same seed, of {@link #SEED_BYTES} secret bytes, always gives the same key pair. */
    Signer signer(byte[] seed);

    default Signer newSigner(RandomGenerator random) {
        byte[] seed = new byte[SEED_BYTES];
        random.nextBytes(seed);
        return signer(seed);
    }

    /** False for a key or a signature that is malformed, as for one that is wrong. */
    boolean verifies(ByteString publicKey, ByteString message, ByteString signature);

    DatagramCipher datagramCipher(byte[] key);

    StreamCipher streamCipher(byte[] key);

    Tagger tagger(byte[] key);

    /** Derives keys from a key: it gives 32 bytes for each message. */
    UnaryOperator<byte[]> keyedHash(byte[] key);

    /** A hash of the buffer's remaining bytes and then the body. */
    byte[] digest(ByteBuffer header, ByteString body);

    /** A key pair for one join, or one run of a gateway. */
    interface Identity {
        ByteString publicKey();

        /** Throws {@link IllegalArgumentException} if the other key is not a usable public key. */
        byte[] agree(ByteString otherPublicKey);
    }

    /** Begin each message with a label of its kind, so that a signature for one purpose serves no other. */
    interface Signer {
        ByteString publicKey();

        ByteString sign(ByteString message);
    }

    /** Authenticated encryption. The first {@code headerBytes} of the datagram are authenticated and stay readable. */
    interface DatagramCipher {
        /** Writes the ciphertext and its tag after the header that {@code datagram} already holds. */
        void seal(long sequence, byte[] frames, int length, byte[] datagram, int headerBytes);

        /** Writes the plaintext to the start of {@code frames}, or returns false if the datagram is not authentic. */
        boolean open(long sequence, byte[] datagram, int length, int headerBytes, byte[] frames);
    }

    /** Encryption alone: the datagram's tag, or a {@link Tagger}'s, authenticates an update. */
    interface StreamCipher {
        /** Encrypts or decrypts, in place. */
        void apply(int sequence, byte[] payload);
    }

    /** A short message authentication code. */
    interface Tagger {
        long tag(byte[] digest, int relay);
    }
}
