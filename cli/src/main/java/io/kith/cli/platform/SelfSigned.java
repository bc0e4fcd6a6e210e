package io.kith.cli.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;

/** Makes a certificate with keytool, which is the JDK's only public way to sign one. */
final class SelfSigned {
    private static final String ALIAS = "kith";

    private SelfSigned() {}

    /** {@code scratch} must be a folder that only its owner can read. */
    static Certificate generate(String host, Path scratch) throws IOException {
        Path store = scratch.resolve("draft.p12");
        String password = Secrets.generate();
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        ProcessBuilder command = new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-alias",
                ALIAS,
                "-keyalg",
                "EC",
                "-groupname",
                "secp256r1",
                "-dname",
                "CN=Kith",
                "-startdate",
                "-1d",
                "-validity",
                "3650",
                "-ext",
                "san=" + (InetAddresses.isInetAddress(host) ? "ip:" : "dns:") + host,
                "-keystore",
                store.toString(),
                "-storepass:env",
                "STORE_PASSWORD");
        command.environment().put("STORE_PASSWORD", password);
        Files.deleteIfExists(store);
        try {
            Process process = command.redirectErrorStream(true).start();
            String said = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IOException("keytool could not make a certificate: " + said.strip());
            }
            KeyStore keys = KeyStore.getInstance(store.toFile(), password.toCharArray());
            return new Certificate(List.of((X509Certificate) keys.getCertificate(ALIAS)), (PrivateKey)
                    keys.getKey(ALIAS, password.toCharArray()));
        } catch (GeneralSecurityException e) {
            throw new IOException("The certificate that keytool made cannot be read: " + e.getMessage(), e);
        } finally {
            Files.deleteIfExists(store);
        }
    }
}
