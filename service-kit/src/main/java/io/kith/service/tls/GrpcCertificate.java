package io.kith.service.tls;

import io.grpc.util.AdvancedTlsX509KeyManager;
import io.kith.service.settings.SettingException;
import io.netty.handler.ssl.util.KeyManagerFactoryWrapper;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Objects;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.ssl.SslBundleRegistrar;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundleKey;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.boot.ssl.SslManagerBundle;
import org.springframework.boot.ssl.SslOptions;
import org.springframework.boot.ssl.SslStoreBundle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Tomcat follows a renewed certificate by itself. gRPC reads its bundle once, so it gets one whose key can be swapped. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(name = "spring.grpc.server.ssl.bundle", havingValue = TlsSwitch.GRPC_BUNDLE)
class GrpcCertificate {
    private static final String ALIAS = "ssl";

    private final AdvancedTlsX509KeyManager keys = new AdvancedTlsX509KeyManager();

    @Bean
    SslBundleRegistrar swappableBundle() {
        SslManagerBundle managers = SslManagerBundle.of(
                new KeyManagerFactoryWrapper(keys),
                SslBundle.systemDefault().getManagers().getTrustManagerFactory());
        return bundles -> bundles.registerBundle(
                TlsSwitch.GRPC_BUNDLE,
                SslBundle.of(SslStoreBundle.NONE, SslBundleKey.NONE, SslOptions.NONE, null, managers));
    }

    @Bean
    InitializingBean followCertificate(SslBundles bundles) {
        return () -> {
            bundles.addBundleUpdateHandler(TlsSwitch.BUNDLE, this::use);
            use(bundles.getBundle(TlsSwitch.BUNDLE));
        };
    }

    private void use(SslBundle bundle) {
        try {
            KeyStore.PrivateKeyEntry entry = (KeyStore.PrivateKeyEntry)
                    Objects.requireNonNull(bundle.getStores().getKeyStore())
                            .getEntry(ALIAS, new KeyStore.PasswordProtection(new char[0]));
            X509Certificate[] chain = Arrays.stream(entry.getCertificateChain()).toArray(X509Certificate[]::new);
            keys.updateIdentityCredentials(chain, entry.getPrivateKey());
        } catch (GeneralSecurityException e) {
            throw new SettingException("kith.tls.key cannot be used: " + e.getMessage());
        }
    }
}
