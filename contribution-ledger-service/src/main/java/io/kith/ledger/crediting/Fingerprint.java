package io.kith.ledger.crediting;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.UUID;

/**
 * Stands in for names that the ledger only ever compares, so that such rows are small, of one size, and hold nobody's
 * id. Fingerprints are stored: changing how they are made would count every open tally a second time.
 */
public final class Fingerprint {
    private Fingerprint() {}

    /** The first half of the parts' SHA-256. Ids hold no control characters, so line breaks keep them apart. */
    public static UUID of(String... parts) {
        try {
            byte[] text = String.join("\n", parts).getBytes(StandardCharsets.UTF_8);
            ByteBuffer digest =
                    ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(text));
            return new UUID(digest.getLong(), digest.getLong());
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }

    /** For use within one reporter's rows, where a collision can only cost that reporter its own claim. */
    static long brief(String... parts) {
        return of(parts).getMostSignificantBits();
    }
}
