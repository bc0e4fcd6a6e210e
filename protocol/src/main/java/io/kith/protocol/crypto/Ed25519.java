package io.kith.protocol.crypto;

import static io.kith.protocol.crypto.StandardSuite.jdk;

import com.google.protobuf.ByteString;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.NamedParameterSpec;
import java.security.spec.X509EncodedKeySpec;

/** The JDK's Ed25519, with keys in the 32-byte forms of RFC 8032. */
final class Ed25519 implements Suite.Signer {
    private static final String ALGORITHM = "Ed25519";
    /** What X.509 puts in front of the key's own bytes. */
    private static final ByteString KEY_INFO = ByteString.fromHex("302a300506032b6570032100");

    private final PrivateKey privateKey;
    private final ByteString publicKey;

    private Ed25519(KeyPair pair) {
        privateKey = pair.getPrivate();
        publicKey = ByteString.copyFrom(pair.getPublic().getEncoded()).substring(KEY_INFO.size());
    }

    static Ed25519 fromSeed(byte[] seed) {
        if (seed.length != Suite.SEED_BYTES) {
            throw new IllegalArgumentException("A signing key's seed has " + Suite.SEED_BYTES + " bytes");
        }
        return new Ed25519(jdk(() -> {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(ALGORITHM);
            generator.initialize(NamedParameterSpec.ED25519, new Seed(seed));
            return generator.generateKeyPair();
        }));
    }

    static boolean verifies(ByteString publicKey, ByteString message, ByteString signature) {
        if (publicKey.size() != Suite.PUBLIC_KEY_BYTES || signature.size() != Suite.SIGNATURE_BYTES) {
            return false;
        }
        Signature verifier = jdk(() -> Signature.getInstance(ALGORITHM));
        try {
            verifier.initVerify(KeyFactory.getInstance(ALGORITHM)
                    .generatePublic(
                            new X509EncodedKeySpec(KEY_INFO.concat(publicKey).toByteArray())));
            verifier.update(message.toByteArray());
            return verifier.verify(signature.toByteArray());
        } catch (GeneralSecurityException notOnTheCurve) {
            return false;
        }
    }

    @Override
    public ByteString publicKey() {
        return publicKey;
    }

    @Override
    public ByteString sign(ByteString message) {
        return ByteString.copyFrom(jdk(() -> {
            Signature signer = Signature.getInstance(ALGORITHM);
            signer.initSign(privateKey);
            signer.update(message.toByteArray());
            return signer.sign();
        }));
    }

    /** The JDK derives a public key only while it generates a pair, from the bytes that it draws. */
    private static final class Seed extends SecureRandom {
        private static final long serialVersionUID = 1;

        private final byte[] seed;

        Seed(byte[] seed) {
            this.seed = seed;
        }

        @Override
        public void nextBytes(byte[] bytes) {
            System.arraycopy(seed, 0, bytes, 0, bytes.length);
        }
    }
}
