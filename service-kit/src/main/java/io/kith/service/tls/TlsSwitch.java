package io.kith.service.tls;

import io.kith.service.settings.SettingException;
import java.io.File;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Map;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;

/** Turns {@code kith.tls.*} into Spring's own settings, or makes sure that the service stays on loopback. */
public final class TlsSwitch implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    static final String BUNDLE = "kith";
    static final String GRPC_BUNDLE = "kith-grpc";

    private static final String CERTIFICATE = "kith.tls.certificate";
    private static final String KEY = "kith.tls.key";

    @Override
    public void initialize(ConfigurableApplicationContext context) {
        ConfigurableEnvironment environment = context.getEnvironment();
        if (environment.getProperty(CERTIFICATE, "").isEmpty()
                && environment.getProperty(KEY, "").isEmpty()) {
            requireLoopback(environment, "server.address");
            requireLoopback(environment, "spring.grpc.server.address");
            if (environment.containsProperty("management.server.port")) {
                requireLoopback(environment, "management.server.address");
            }
            return;
        }
        String bundle = "spring.ssl.bundle.pem." + BUNDLE;
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource(
                        "tls",
                        Map.of(
                                bundle + ".keystore.certificate",
                                location(environment, CERTIFICATE),
                                bundle + ".keystore.private-key",
                                location(environment, KEY),
                                bundle + ".keystore.verify-keys",
                                true,
                                bundle + ".reload-on-update",
                                true,
                                "server.ssl.enabled",
                                true,
                                "server.ssl.bundle",
                                BUNDLE,
                                "spring.grpc.server.ssl.enabled",
                                true,
                                "spring.grpc.server.ssl.bundle",
                                GRPC_BUNDLE)));
    }

    /** The value is never quoted: it may be a key, pasted in place of its file's path. */
    private static String location(Environment environment, String setting) {
        File file = new File(environment.getProperty(setting, ""));
        if (!file.isFile() || !file.canRead()) {
            throw new SettingException(setting + " must be the path of a PEM file that the service can read");
        }
        return "file:" + file.getAbsolutePath();
    }

    private static void requireLoopback(Environment environment, String setting) {
        String address = environment.getProperty(setting, "");
        try {
            // An empty address means every interface to a server, and loopback to InetAddress.
            if (address.isBlank() || !InetAddress.getByName(address).isLoopbackAddress()) {
                throw new SettingException(setting + " is '" + address
                        + "', which is not loopback, so it needs TLS: set " + CERTIFICATE + " and " + KEY);
            }
        } catch (UnknownHostException e) {
            throw new SettingException(setting + " is '" + address + "', which is not an address");
        }
    }
}
