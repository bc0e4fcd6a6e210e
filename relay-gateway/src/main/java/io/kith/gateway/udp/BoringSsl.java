package io.kith.gateway.udp;

import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.crypto.Suite;
import java.security.GeneralSecurityException;
import java.security.Provider;
import java.util.function.Supplier;
import javax.crypto.Cipher;
import org.conscrypt.Conscrypt;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The suite with BoringSSL's AES-GCM. The JDK's is slow to change keys, so it takes a dozen objects for each player,
 * which are never in the cache, and it leaves a kilobyte of garbage for each datagram. One of these serves everybody.
 */
final class BoringSsl {
    private static final Logger LOG = LoggerFactory.getLogger(BoringSsl.class);

    private BoringSsl() {}

    static Suite suite() {
        return suite(() -> {
            Conscrypt.checkAvailability();
            return Conscrypt.newProvider();
        });
    }

    /** The JDK's where the library does not load. */
    static Suite suite(Supplier<Provider> library) {
        try {
            Cipher shared = Cipher.getInstance(StandardSuite.GCM, library.get());
            return new StandardSuite(() -> shared);
        } catch (GeneralSecurityException | SecurityException | UnsatisfiedLinkError e) {
            LOG.warn("BoringSSL does not load here, so each datagram will cost more CPU time: {}", e.toString());
            return new StandardSuite();
        }
    }
}
