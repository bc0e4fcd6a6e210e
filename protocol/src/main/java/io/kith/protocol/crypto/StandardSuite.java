package io.kith.protocol.crypto;

import com.google.protobuf.ByteString;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.spec.NamedParameterSpec;
import java.security.spec.XECPrivateKeySpec;
import java.security.spec.XECPublicKeySpec;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** X25519, Ed25519, AES-128-GCM for datagrams, AES-128-CTR for payloads, SHA-256 and HMAC-SHA-256, all from the JDK. */
public final class StandardSuite implements Suite {
    public static final String GCM = "AES/GCM/NoPadding";

    private static final String CURVE = "X25519";
    private static final BigInteger BASE_POINT = BigInteger.valueOf(9);

    private final MessageDigest sha256 = jdk(() -> MessageDigest.getInstance("SHA-256"));

    private final Supplier<Cipher> gcm;

    public StandardSuite() {
        this(() -> jdk(() -> Cipher.getInstance(GCM)));
    }

    /** @param gcm gives the {@link #GCM} for each key, which may be the same for all */
    public StandardSuite(Supplier<Cipher> gcm) {
        this.gcm = gcm;
    }

    @Override
    public Identity newIdentity(RandomGenerator random) {
        byte[] scalar = new byte[PUBLIC_KEY_BYTES];
        random.nextBytes(scalar);
        PrivateKey privateKey = jdk(() -> KeyFactory.getInstance(CURVE)
                .generatePrivate(new XECPrivateKeySpec(NamedParameterSpec.X25519, scalar)));
        ByteString publicKey = ByteString.copyFrom(multiply(privateKey, BASE_POINT));
        return new Identity() {
            @Override
            public ByteString publicKey() {
                return publicKey;
            }

            @Override
            public byte[] agree(ByteString otherPublicKey) {
                return multiply(privateKey, point(otherPublicKey));
            }
        };
    }

    @Override
    public Signer signer(byte[] seed) {
        return Ed25519.fromSeed(seed);
    }

    @Override
    public boolean verifies(ByteString publicKey, ByteString message, ByteString signature) {
        return Ed25519.verifies(publicKey, message, signature);
    }

    @Override
    public DatagramCipher datagramCipher(byte[] key) {
        return new Gcm(new SecretKeySpec(key, "AES"), gcm.get());
    }

    @Override
    public StreamCipher streamCipher(byte[] key) {
        SecretKeySpec secret = new SecretKeySpec(key, "AES");
        Cipher cipher = jdk(() -> Cipher.getInstance("AES/CTR/NoPadding"));
        return (sequence, payload) -> jdk(() -> {
            cipher.init(
                    Cipher.ENCRYPT_MODE,
                    secret,
                    new IvParameterSpec(ByteBuffer.allocate(16).putInt(sequence).array()));
            return cipher.doFinal(payload, 0, payload.length, payload, 0);
        });
    }

    @Override
    public Tagger tagger(byte[] key) {
        Mac mac = Hmac.keyedWith(key);
        return (digest, relay) -> {
            mac.update(digest);
            return ByteBuffer.wrap(mac.doFinal(
                            ByteBuffer.allocate(Integer.BYTES).putInt(relay).array()))
                    .getLong();
        };
    }

    @Override
    public UnaryOperator<byte[]> keyedHash(byte[] key) {
        return Hmac.keyedWith(key)::doFinal;
    }

    @Override
    public byte[] digest(ByteBuffer header, ByteString body) {
        sha256.update(header);
        sha256.update(body.asReadOnlyByteBuffer());
        return sha256.digest();
    }

    /** RFC 7748 writes a point little-endian, and ignores its top bit. */
    private static BigInteger point(ByteString publicKey) {
        if (publicKey.size() != PUBLIC_KEY_BYTES) {
            throw new IllegalArgumentException("A public key has " + PUBLIC_KEY_BYTES + " bytes");
        }
        byte[] bigEndian = new byte[PUBLIC_KEY_BYTES];
        for (int i = 0; i < PUBLIC_KEY_BYTES; i++) {
            bigEndian[i] = publicKey.byteAt(PUBLIC_KEY_BYTES - 1 - i);
        }
        return new BigInteger(1, bigEndian).clearBit(255);
    }

    private static byte[] multiply(PrivateKey scalar, BigInteger point) {
        KeyAgreement agreement = jdk(() -> KeyAgreement.getInstance(CURVE));
        try {
            agreement.init(scalar);
            agreement.doPhase(
                    KeyFactory.getInstance(CURVE)
                            .generatePublic(new XECPublicKeySpec(NamedParameterSpec.X25519, point)),
                    true);
            return agreement.generateSecret();
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("The public key is a point of small order", e);
        }
    }

    private record Gcm(SecretKeySpec key, Cipher cipher) implements DatagramCipher {
        @Override
        public void seal(long sequence, byte[] frames, int length, byte[] datagram, int headerBytes) {
            try {
                start(Cipher.ENCRYPT_MODE, sequence, datagram, headerBytes);
                cipher.doFinal(frames, 0, length, datagram, headerBytes);
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public boolean open(long sequence, byte[] datagram, int length, int headerBytes, byte[] frames) {
            try {
                start(Cipher.DECRYPT_MODE, sequence, datagram, headerBytes);
                cipher.doFinal(datagram, headerBytes, length - headerBytes, frames, 0);
                return true;
            } catch (AEADBadTagException forged) {
                return false;
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }

        private void start(int mode, long sequence, byte[] datagram, int headerBytes) throws GeneralSecurityException {
            byte[] nonce = ByteBuffer.allocate(12).putLong(4, sequence).array();
            cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
            cipher.updateAAD(datagram, 0, headerBytes);
        }
    }

    interface JdkCall<T> {
        T call() throws GeneralSecurityException;
    }

    /** For calls that can fail only on a broken runtime. */
    static <T> T jdk(JdkCall<T> call) {
        try {
            return call.call();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
