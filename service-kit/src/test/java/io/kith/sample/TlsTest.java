package io.kith.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.kith.protocol.rpc.LedgerForServicesGrpc;
import io.kith.protocol.rpc.Players;
import io.kith.protocol.tls.PinnedKeys;
import io.kith.service.Service;
import io.kith.service.calls.Remote;
import io.kith.service.calls.ServiceChannels;
import io.kith.service.testing.Rest;
import io.kith.service.testing.TestCertificate;
import io.kith.service.testing.TestService;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.TrustManager;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Its service has no database, although JPA is on the classpath. */
class TlsTest {
    @TempDir
    Path secret;

    @Test
    void onePairOfFilesSecuresRestAndGrpcAndCanBeRenewed() throws Exception {
        TestCertificate first = TestCertificate.in(secret.resolve("..first"));
        TestCertificate second = TestCertificate.in(secret.resolve("..second"));
        mount(first);
        Map<String, Object> settings = Map.of(
                "kith.tls.certificate",
                        Files.createSymbolicLink(secret.resolve("tls.crt"), Path.of("..data/tls.crt"))
                                .toString(),
                "kith.tls.key",
                        Files.createSymbolicLink(secret.resolve("tls.key"), Path.of("..data/tls.key"))
                                .toString(),
                "kith.tls.authority", first.folder().resolve("tls.crt").toString());

        try (TestService service = TestService.start(SampleApplication.service(Service.Part.GRPC_SERVER), settings)) {
            assertThat(service.running().context().getBeanNamesForType(DataSource.class))
                    .isEmpty();
            assertThat(rest(service, first).get("/v1/letters").status()).isEqualTo(200);
            assertThatThrownBy(() -> rest(service, second).get("/v1/letters"))
                    .hasCauseInstanceOf(SSLHandshakeException.class);
            assertThat(service.rest().get("/v1/letters").status())
                    .as("in the clear")
                    .isEqualTo(400);

            ManagedChannel early = channel(service, true, first);
            assertThat(answers(early)).isTrue();
            assertThat(answers(channel(service, true))).as("by the authority").isTrue();
            assertThat(answers(channel(service, true, second)))
                    .as("by another pin")
                    .isFalse();
            assertThat(answers(channel(service, false))).as("in the clear").isFalse();

            assertThat(answers(replica(service, "127.0.0.1:1")))
                    .as("a replica, under a name that the certificate lists")
                    .isTrue();
            assertThat(answers(replica(service, "localhost:1")))
                    .as("a replica, under another name")
                    .isFalse();

            mount(second);

            await().atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofMillis(500))
                    .ignoreExceptions()
                    .until(() -> rest(service, second).get("/v1/letters").status() == 200
                            && answers(channel(service, true, second)));
            assertThat(answers(early)).as("a connection from before").isTrue();
            assertThat(answers(channel(service, true)))
                    .as("by the old authority")
                    .isFalse();
        }
    }

    /** Swaps the files as Kubernetes does in a mounted Secret. */
    private void mount(TestCertificate certificate) throws IOException {
        Path link = Files.createSymbolicLink(
                secret.resolve("..next"), certificate.folder().getFileName());
        Files.move(link, secret.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);
    }

    private static Rest rest(TestService service, TestCertificate pinned) throws GeneralSecurityException {
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, new TrustManager[] {new PinnedKeys(List.of(pinned.pin()))}, null);
        return new Rest(
                HttpClient.newBuilder().sslContext(tls).build(),
                "https://127.0.0.1:" + service.running().httpPort(),
                TestService.API_KEY);
    }

    private static ManagedChannel channel(TestService service, boolean tls, TestCertificate... pinned) {
        List<String> pins = Stream.of(pinned)
                .map(one -> Base64.getEncoder().encodeToString(one.pin().toByteArray()))
                .toList();
        Remote remote = new Remote("127.0.0.1:" + service.running().grpcPort(), tls, pins);
        return service.running()
                .bean(ServiceChannels.class)
                .open(UUID.randomUUID().toString(), remote.address(), Duration.ofMinutes(1));
    }

    private static ManagedChannel replica(TestService service, String authority) {
        Remote remote = new Remote("127.0.0.1:" + service.running().grpcPort(), true, List.of());
        return service.running()
                .bean(ServiceChannels.class)
                .openReplica(UUID.randomUUID().toString(), remote.address(), authority, Duration.ofMinutes(1));
    }

    private static boolean answers(ManagedChannel channel) {
        return GrpcTest.outcome(() ->
                        LedgerForServicesGrpc.newBlockingStub(channel).getPriorities(Players.getDefaultInstance()))
                == Status.Code.OK;
    }
}
