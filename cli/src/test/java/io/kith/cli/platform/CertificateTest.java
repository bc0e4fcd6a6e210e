package io.kith.cli.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CertificateTest {
    @TempDir
    Path folder;

    @Test
    void anOperatorsCertificateMustMatchItsKeyAndTheHost() throws IOException {
        Path chain = folder.resolve("chain.pem");
        Path key = folder.resolve("key.pem");
        Path otherKey = folder.resolve("other-key.pem");
        SelfSigned.generate("::1", folder).write(chain, otherKey);
        assertThat(Certificate.read(chain, otherKey).serves("0:0::1")).isTrue();
        SelfSigned.generate("play.example.com", folder).write(chain, key);
        Certificate certificate = Certificate.read(chain, key);

        assertThat(certificate.serves("PLAY.example.com")).isTrue();
        assertThat(certificate.serves("example.com")).isFalse();
        assertThat(certificate.isPubliclyTrusted()).isFalse();
        assertThatThrownBy(() -> Certificate.read(chain, otherKey)).hasMessageContaining("is not the key of");
        assertThatThrownBy(() -> Certificate.read(chain, chain)).hasMessageContaining("private key");
    }
}
