package io.kith.agent;

import io.kith.agent.room.Papers;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.crypto.Suite;
import java.security.SecureRandom;

/** Who a player is in rooms: an Ed25519 key pair. A game that keeps it is the same player in every room. */
public final class PlayerKey {
    private final byte[] secret;

    private PlayerKey(byte[] secret) {
        this.secret = secret;
    }

    public static PlayerKey generate() {
        byte[] secret = new byte[Suite.SEED_BYTES];
        new SecureRandom().nextBytes(secret);
        return new PlayerKey(secret);
    }

    /** The key whose {@link #secret} this is. */
    public static PlayerKey of(byte[] secret) {
        if (secret.length != Suite.SEED_BYTES) {
            throw new IllegalArgumentException(
                    "A player's secret has " + Suite.SEED_BYTES + " bytes, not " + secret.length);
        }
        return new PlayerKey(secret.clone());
    }

    /** What to store, where only the player can read it. */
    public byte[] secret() {
        return secret.clone();
    }

    /** The player's id: its public key, as 43 characters of URL-safe Base64. */
    public String player() {
        return Papers.player(new StandardSuite().signer(secret).publicKey());
    }
}
