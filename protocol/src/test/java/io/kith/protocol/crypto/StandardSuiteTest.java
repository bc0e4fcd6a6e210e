package io.kith.protocol.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.protobuf.ByteString;
import io.kith.protocol.Vectors;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StandardSuiteTest {
    private final Suite suite = new StandardSuite();
    private final Suite.Identity alice = suite.newIdentity(Vectors.keyOf("alice"));
    private final Suite.Identity bob = suite.newIdentity(Vectors.keyOf("bob"));

    @Test
    void keyAgreementMatchesSection6Point1OfRfc7748() {
        byte[] shared = HexFormat.of().parseHex("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742");

        assertThat(alice.publicKey()).isEqualTo(Vectors.string("alice.public"));
        assertThat(bob.publicKey()).isEqualTo(Vectors.string("bob.public"));
        assertThat(alice.agree(bob.publicKey())).isEqualTo(shared).isEqualTo(Vectors.bytes("shared"));
        assertThat(bob.agree(alice.publicKey())).isEqualTo(shared);
    }

    @Test
    void theTopBitOfAPublicKeyIsIgnored() {
        byte[] key = bob.publicKey().toByteArray();
        key[31] |= (byte) 0x80;

        assertThat(alice.agree(ByteString.copyFrom(key))).isEqualTo(Vectors.bytes("shared"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "09",
                "0000000000000000000000000000000000000000000000000000000000000000",
                "0100000000000000000000000000000000000000000000000000000000000000",
                "edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f"
            })
    void aKeyOfTheWrongSizeOrOfSmallOrderIsRefused(String hex) {
        assertThatIllegalArgumentException().isThrownBy(() -> alice.agree(ByteString.fromHex(hex)));
    }

    @Test
    void aPayloadIsEncryptedAndHashedAsDocumented() {
        Suite.StreamCipher cipher = suite.streamCipher(Vectors.bytes("stream.key"));
        byte[] payload = Vectors.bytes("payload");

        cipher.apply(1000, payload);
        assertThat(payload).isEqualTo(Vectors.update().ciphertext().toByteArray());
        cipher.apply(1000, payload);
        assertThat(payload).isEqualTo(Vectors.bytes("payload"));
        assertThat(Vectors.update().digest(suite)).isEqualTo(Vectors.bytes("digest"));
    }
}
