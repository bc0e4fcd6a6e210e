package io.kith.cli.platform;

import com.google.common.net.InetAddresses;
import io.kith.protocol.tls.PinnedKeys;
import io.kith.simulator.workload.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.springframework.boot.ssl.pem.PemContent;

/** A server's certificate, those that vouch for it, and its private key. */
public final class Certificate {
    private final List<X509Certificate> chain;
    private final PrivateKey key;

    Certificate(List<X509Certificate> chain, PrivateKey key) {
        this.chain = chain;
        this.key = key;
    }

    /** Reads two PEM files, and checks that they belong together. */
    public static Certificate read(Path chainFile, Path keyFile) {
        List<X509Certificate> chain;
        PrivateKey key;
        try {
            chain = PemContent.load(chainFile).getCertificates();
        } catch (IOException | IllegalStateException e) {
            throw new InputException(chainFile + " is not a readable PEM file with a certificate in it");
        }
        try {
            key = Objects.requireNonNull(PemContent.load(keyFile).getPrivateKey());
        } catch (IOException | IllegalStateException e) {
            throw new InputException(keyFile + " is not a readable PEM file with an unencrypted private key in it");
        }
        Certificate certificate = new Certificate(chain, key);
        if (!certificate.holdsItsKey()) {
            throw new InputException(keyFile + " is not the key of the first certificate in " + chainFile);
        }
        return certificate;
    }

    /** Whether a backend that trusts it would accept it from {@code host} today. */
    boolean serves(String host) {
        try {
            own().checkValidity();
            return Objects.requireNonNullElse(own().getSubjectAlternativeNames(), List.<List<?>>of()).stream()
                    .anyMatch(entry -> entry.get(1) instanceof String name && covers(name, host));
        } catch (CertificateException e) {
            return false;
        }
    }

    /** Whether an authority that this JDK knows has signed it. */
    boolean isPubliclyTrusted() {
        try {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init((KeyStore) null);
            ((X509TrustManager) trust.getTrustManagers()[0])
                    .checkServerTrusted(chain.toArray(X509Certificate[]::new), "UNKNOWN");
            return true;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    String pin() {
        return Base64.getEncoder().encodeToString(PinnedKeys.pinOf(own()).toByteArray());
    }

    void write(Path chainFile, Path keyFile) throws IOException {
        StringBuilder text = new StringBuilder();
        try {
            for (X509Certificate link : chain) {
                text.append(pem("CERTIFICATE", link.getEncoded()));
            }
        } catch (CertificateException e) {
            throw new IllegalStateException("A certificate that was decoded can be encoded", e);
        }
        PrivateFiles.write(keyFile, pem("PRIVATE KEY", key.getEncoded()));
        PrivateFiles.write(chainFile, text.toString());
    }

    private X509Certificate own() {
        return chain.get(0);
    }

    private boolean holdsItsKey() {
        try {
            Signature signature = Signature.getInstance(
                    switch (key.getAlgorithm()) {
                        case "RSA" -> "SHA256withRSA";
                        case "EC" -> "SHA256withECDSA";
                        default -> key.getAlgorithm();
                    });
            signature.initSign(key);
            byte[] signed = signature.sign();
            signature.initVerify(own().getPublicKey());
            return signature.verify(signed);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private static boolean covers(String name, String host) {
        if (InetAddresses.isInetAddress(host)) {
            return InetAddresses.isInetAddress(name)
                    && InetAddresses.forString(name).equals(InetAddresses.forString(host));
        }
        return name.equalsIgnoreCase(host) || name.equalsIgnoreCase(host.replaceFirst("^[^.]+", "*"));
    }

    private static String pem(String label, byte[] bytes) {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes);
        return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
    }
}
