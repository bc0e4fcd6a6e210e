package measure;

import com.google.protobuf.ByteString;
import io.kith.cli.crowd.Backend;
import io.kith.cli.platform.Endpoints;
import io.kith.cli.platform.Platform;
import io.kith.protocol.tls.PinnedKeys;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A backend's calls over TLS, with the API key. Safe for use by several threads. */
public final class Rest {
    private final Endpoints endpoints;
    private final SSLContext tls;
    private final HttpClient http;

    Rest(Endpoints endpoints, ByteString pin) {
        try {
            tls = SSLContext.getInstance("TLS");
            tls.init(null, new TrustManager[] {new PinnedKeys(List.of(pin))}, null);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        this.endpoints = endpoints;
        this.http = HttpClient.newBuilder()
                .sslContext(tls)
                .version(HttpClient.Version.HTTP_1_1)
                .executor(Runnable::run)
                .build();
    }

    static ByteString pinIn(Path folder) throws IOException {
        try (InputStream pem = Files.newInputStream(Platform.certificateFile(folder))) {
            return PinnedKeys.pinOf(
                    (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(pem));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public Endpoints endpoints() {
        return endpoints;
    }

    public Backend backend() {
        return new Backend(endpoints, HttpClient.newBuilder().sslContext(tls));
    }

    public String get(URI uri) {
        return expectSuccess(send("GET", uri, "application/json", BodyPublishers.noBody()));
    }

    /** Sends the body as JSON. */
    public JsonNode call(String method, URI uri, Object body) {
        return JsonMapper.shared().readTree(expectSuccess(attempt(method, uri, body)));
    }

    /** As {@link #call}, where a refusal is no failure. */
    public HttpResponse<String> attempt(String method, URI uri, Object body) {
        return send(
                method,
                uri,
                "application/json",
                BodyPublishers.ofByteArray(JsonMapper.shared().writeValueAsBytes(body)));
    }

    /** Returns how many friendships were new. */
    public long importFriends(BodyPublisher file) {
        String answer = expectSuccess(
                send("POST", endpoints.socialGraph().resolve("/v1/friendships/import"), "text/csv", file));
        return JsonMapper.shared().readTree(answer).required("added").asLong();
    }

    /** Makes a world with one channel, where anyone may see anyone's address. */
    public void putWorld(String world, double radius) {
        call(
                "PUT",
                endpoints.tracker().resolve("/v1/worlds/" + world),
                Map.of("aoeRadius", radius, "addressSharing", "anyone"));
    }

    /** The sum of a service's samples that have this name, and this text among their labels. */
    public long metric(URI service, String name, String label) {
        return Math.round(get(service.resolve("/actuator/prometheus"))
                .lines()
                .filter(line -> line.startsWith(name + "{") && line.contains(label))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum());
    }

    public HttpResponse<String> send(String method, URI uri, String type, BodyPublisher body) {
        HttpRequest request = HttpRequest.newBuilder(uri)
                .method(method, body)
                .header("Authorization", "Bearer " + endpoints.apiKey())
                .header("Content-Type", type)
                .build();
        try {
            return http.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** For a request that the JDK's client will not make. */
    public Socket connect(URI service) throws IOException {
        return tls.getSocketFactory().createSocket(service.getHost(), service.getPort());
    }

    public boolean isAlive(URI service) {
        try {
            return send(
                                    "GET",
                                    service.resolve("/actuator/health/liveness"),
                                    "application/json",
                                    BodyPublishers.noBody())
                            .statusCode()
                    == 200;
        } catch (UncheckedIOException notListening) {
            return false;
        }
    }

    private static String expectSuccess(HttpResponse<String> response) {
        if (response.statusCode() / 100 != 2) {
            throw new IllegalStateException(response + ": " + response.body());
        }
        return response.body();
    }
}
