package io.kith.protocol.link;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Hmac;
import io.kith.protocol.crypto.Suite;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import javax.crypto.Mac;

/**
 * The id and keys of one connection, which both ends derive with no round trip: HKDF-SHA-256 (RFC 5869) of the X25519
 * secret, under the introduction's salt. A key's label ends with its sender's public key, so the directions differ.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and gone once the ciphers are made.
record LinkKeys(long connectionId, byte[] sealing, byte[] opening, byte[] tagging, byte[] checking) {
    static LinkKeys derive(Suite.Identity self, ByteString otherPublicKey, ByteString salt) {
        if (salt.isEmpty() || otherPublicKey.equals(self.publicKey())) {
            throw new IllegalArgumentException("A connection needs a salt and two different keys");
        }
        Mac expander = Hmac.keyedWith(Hmac.keyedWith(salt.toByteArray()).doFinal(self.agree(otherPublicKey)));
        return new LinkKeys(
                ByteBuffer.wrap(expand(expander, "id", ByteString.EMPTY)).getLong(),
                expand(expander, "datagram", self.publicKey()),
                expand(expander, "datagram", otherPublicKey),
                expand(expander, "tag", self.publicKey()),
                expand(expander, "tag", otherPublicKey));
    }

    private static byte[] expand(Mac expander, String label, ByteString sender) {
        expander.update(("kith 1 " + label).getBytes(StandardCharsets.US_ASCII));
        expander.update(sender.asReadOnlyByteBuffer());
        expander.update((byte) 1);
        return Arrays.copyOf(expander.doFinal(), Suite.KEY_BYTES);
    }
}
