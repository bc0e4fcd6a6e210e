package io.kith.protocol.tls;

import com.google.protobuf.ByteString;
import java.net.Socket;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;

/**
 * Trusts a server whose own certificate holds one of the pinned keys. The handshake proves that the server has the
 * private half, so the certificate's names, dates and issuer add nothing and are not looked at.
 */
public final class PinnedKeys extends X509ExtendedTrustManager {
    public static final int PIN_BYTES = 32;

    private final List<ByteString> pins;

    public PinnedKeys(List<ByteString> pins) {
        if (pins.isEmpty() || pins.stream().anyMatch(pin -> pin.size() != PIN_BYTES)) {
            throw new IllegalArgumentException("Give at least one pin, each a SHA-256 hash of " + PIN_BYTES + " bytes");
        }
        this.pins = List.copyOf(pins);
    }

    /** The SHA-256 hash of the certificate's SubjectPublicKeyInfo. */
    public static ByteString pinOf(X509Certificate certificate) {
        try {
            return ByteString.copyFrom(MessageDigest.getInstance("SHA-256")
                    .digest(certificate.getPublicKey().getEncoded()));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        if (chain.length == 0 || !pins.contains(pinOf(chain[0]))) {
            throw new CertificateException("The server's public key is not one of the pinned keys");
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        checkServerTrusted(chain, authType);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        checkServerTrusted(chain, authType);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw new CertificateException("Pins identify servers only");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        checkClientTrusted(chain, authType);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        checkClientTrusted(chain, authType);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
