package io.kith.protocol.sealing;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.StreamKey;
import io.kith.protocol.wire.SealedUpdate;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One of a stream's keys. Its id is a generation and, in the low 8 bits, a step. Each generation starts from a random
 * key, and each step is a hash of the one before: whoever holds a key can derive the later steps, and no earlier one.
 */
public final class RatchetKey {
    public static final int STEPS = 256;

    private static final byte[] STEP_LABEL = "kith 1 step".getBytes(StandardCharsets.US_ASCII);

    private final Suite suite;
    private final int id;
    private final byte[] key;
    private Suite.@Nullable StreamCipher cipher;

    private RatchetKey(Suite suite, int id, byte[] key) {
        this.suite = suite;
        this.id = id;
        this.key = key;
    }

    public static RatchetKey first(Suite suite, RandomGenerator random) {
        return fresh(suite, 0, random);
    }

    public static RatchetKey of(StreamKey message, Suite suite) {
        return new RatchetKey(suite, message.getId(), message.getKey().toByteArray());
    }

    public StreamKey message(int channel) {
        return StreamKey.newBuilder()
                .setChannel(channel)
                .setId(id)
                .setKey(ByteString.copyFrom(key))
                .build();
    }

    public int id() {
        return id;
    }

    public int stepsLeft() {
        return STEPS - 1 - (id & (STEPS - 1));
    }

    /** Whether the key with that id is this one, or can be derived from it. */
    public boolean leadsTo(int other) {
        return other - id >= 0 && other - id <= stepsLeft();
    }

    /** Call only for an id that this {@link #leadsTo}. */
    public RatchetKey advanceTo(int other) {
        byte[] derived = key;
        for (int step = id; step != other; step++) {
            derived = Arrays.copyOf(suite.keyedHash(derived).apply(STEP_LABEL), Suite.KEY_BYTES);
        }
        return other == id ? this : new RatchetKey(suite, other, derived);
    }

    public RatchetKey nextGeneration(RandomGenerator random) {
        return fresh(suite, id + stepsLeft() + 1, random);
    }

    /** Takes {@code payload} over, and encrypts it in place. A sequence number must not repeat under one key. */
    public SealedUpdate seal(int channel, int sequence, int sentMillis, byte[] payload) {
        cipher().apply(sequence, payload);
        return new SealedUpdate(channel, id, sequence, sentMillis, UnsafeByteOperations.unsafeWrap(payload));
    }

    /** The update must already have proved authentic. */
    public byte[] open(SealedUpdate update) {
        return open(update, new byte[update.ciphertext().size()]);
    }

    /** Fills and returns {@code payload}, which must have the ciphertext's length. */
    public byte[] open(SealedUpdate update, byte[] payload) {
        update.ciphertext().copyTo(payload, 0);
        cipher().apply(update.sequence(), payload);
        return payload;
    }

    private Suite.StreamCipher cipher() {
        if (cipher == null) {
            cipher = suite.streamCipher(key);
        }
        return cipher;
    }

    private static RatchetKey fresh(Suite suite, int id, RandomGenerator random) {
        byte[] key = new byte[Suite.KEY_BYTES];
        random.nextBytes(key);
        return new RatchetKey(suite, id, key);
    }
}
