package io.kith.protocol.link;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Suite;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * The id and keys of one connection, which both ends derive with no round trip: HKDF-SHA-256 (RFC 5869) of the X25519
 * secret, under the introduction's salt. A key's label ends with its sender's public key, so the directions differ.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and gone once the ciphers are made.
record LinkKeys(long connectionId, byte[] sealing, byte[] opening, byte[] tagging, byte[] checking) {
    static LinkKeys derive(Suite suite, Suite.Identity self, ByteString otherPublicKey, ByteString salt) {
        if (salt.isEmpty() || otherPublicKey.equals(self.publicKey())) {
            throw new IllegalArgumentException("A connection needs a salt and two different keys");
        }
        UnaryOperator<byte[]> expander =
                suite.keyedHash(suite.keyedHash(salt.toByteArray()).apply(self.agree(otherPublicKey)));
        return new LinkKeys(
                ByteBuffer.wrap(expand(expander, "id", ByteString.EMPTY)).getLong(),
                expand(expander, "datagram", self.publicKey()),
                expand(expander, "datagram", otherPublicKey),
                expand(expander, "tag", self.publicKey()),
                expand(expander, "tag", otherPublicKey));
    }

    private static byte[] expand(UnaryOperator<byte[]> expander, String label, ByteString sender) {
        ByteString firstBlock =
                ByteString.copyFromUtf8("kith 1 " + label).concat(sender).concat(ByteString.copyFrom(new byte[] {1}));
        return Arrays.copyOf(expander.apply(firstBlock.toByteArray()), Suite.KEY_BYTES);
    }
}
