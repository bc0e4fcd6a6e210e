package io.kith.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kith.service.Service;
import io.kith.service.settings.SettingException;
import io.kith.service.testing.TestService;
import io.kith.service.tls.TlsSwitch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.grpc.server.lifecycle.GrpcServerLifecycle;

class StartTest {
    /** These starts are refused before anything is bound. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            kith.api-keys              | ``           | Set kith.api-keys or kith.api-keys-file
            kith.api-keys              | hunter2      | Each of kith.api-keys must be 16 or more
            kith.signing-keys          | hunter2      | Each of kith.signing-keys must be 32 or more
            kith.signing-keys-file     | no-such-file | kith.signing-keys-file cannot be read
            kith.tls.key               | hunter2      | kith.tls.certificate must be the path of a PEM file
            spring.datasource.url      | ``           | Set spring.datasource.url
            """)
    void aBadSettingIsNamedWithoutItsSecret(String setting, String value, String message) {
        assertThatThrownBy(() ->
                        TestService.start(SampleApplication.service(Service.Part.DATABASE), Map.of(setting, value)))
                .isInstanceOf(SettingException.class)
                .hasMessageStartingWith(message)
                .hasMessageNotContaining("hunter2");
    }

    /** The switch is tried alone, so that nothing could listen even if it let an address through. */
    @ParameterizedTest
    @CsvSource({
        "server.address, 0.0.0.0",
        "server.address, ''",
        "spring.grpc.server.address, ::",
        "management.server.address, ''"
    })
    void anAddressOffLoopbackNeedsTls(String setting, String address) {
        Map<String, Object> settings = new HashMap<>(Map.of(
                "server.address", "127.0.0.1", "spring.grpc.server.address", "::1", "management.server.port", 0));
        settings.put(setting, address);
        try (GenericApplicationContext context = new GenericApplicationContext()) {
            context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("test", settings));
            assertThatThrownBy(() -> new TlsSwitch().initialize(context))
                    .hasMessageStartingWith(setting)
                    .hasMessageContaining("needs TLS");
        }
    }

    @Test
    void servicesStartSideBySideWithOnlyTheirOwnParts() {
        List<CompletableFuture<TestService>> starts = Stream.of("one", "other")
                .map(name -> CompletableFuture.supplyAsync(
                        () -> TestService.start(Service.of(name, SampleApplication.class), Map.of()),
                        task -> new Thread(task).start()))
                .toList();
        try (TestService one = starts.get(0).join();
                TestService other = starts.get(1).join()) {
            assertThat(one.running().context().getBeanNamesForType(GrpcServerLifecycle.class))
                    .isEmpty();
            assertThat(one.rest().get("/actuator/health").status()).isEqualTo(200);
            assertThat(other.rest().get("/actuator/prometheus").body())
                    .contains("service=\"other\"")
                    .doesNotContain("service=\"one\"");
        }
    }
}
