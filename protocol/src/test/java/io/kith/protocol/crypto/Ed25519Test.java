package io.kith.protocol.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.protobuf.ByteString;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Ed25519Test {
    private final Suite suite = new StandardSuite();

    @ParameterizedTest
    @CsvSource({
        "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60,"
                + "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a,'',"
                + "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
                + "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b",
        "4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb,"
                + "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c,72,"
                + "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
                + "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00"
    })
    void keysAndSignaturesMatchSection7Point1OfRfc8032(String seed, String key, String message, String signature) {
        Suite.Signer signer = suite.signer(HexFormat.of().parseHex(seed));

        assertThat(signer.publicKey()).isEqualTo(ByteString.fromHex(key));
        assertThat(signer.sign(ByteString.fromHex(message))).isEqualTo(ByteString.fromHex(signature));
        assertThat(suite.verifies(ByteString.fromHex(key), ByteString.fromHex(message), ByteString.fromHex(signature)))
                .isTrue();
    }

    @Test
    void whatIsWrongOrMalformedDoesNotVerify() {
        Suite.Signer signer = suite.signer(new byte[Suite.SEED_BYTES]);
        ByteString key = signer.publicKey();
        ByteString message = ByteString.copyFromUtf8("the boss falls");
        ByteString signature = signer.sign(message);

        assertThat(suite.verifies(key, message.substring(1), signature)).isFalse();
        assertThat(suite.verifies(key, message, signature.concat(ByteString.fromHex("00"))))
                .isFalse();
        assertThat(suite.verifies(key, message, ByteString.fromHex("ff".repeat(64))))
                .isFalse();
        assertThat(suite.verifies(ByteString.EMPTY, message, signature)).isFalse();
        assertThat(suite.verifies(ByteString.fromHex("ff".repeat(32)), message, signature))
                .isFalse();
    }

    @Test
    void aSeedOfTheWrongSizeIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> suite.signer(new byte[31]))
                .withMessageContaining("32");
    }
}
