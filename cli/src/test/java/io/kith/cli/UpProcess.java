package io.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.cli.crowd.Backend;
import io.kith.cli.platform.Endpoints;
import io.kith.cli.platform.Platform;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A {@code kith up} in a JVM of its own, on free loopback ports, and a client for it. */
record UpProcess(Process process, Endpoints endpoints, HttpClient.Builder http) {
    static UpProcess start(Path folder, String... options) throws Exception {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                KithCommand.class.getName(),
                "up",
                "--data",
                folder.toString(),
                "--port",
                "0"));
        words.addAll(List.of(options));
        Path log = folder.resolveSibling("up.log");
        Process process = new ProcessBuilder(words).redirectError(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        BufferedReader out = process.inputReader(StandardCharsets.UTF_8);
        String first = out.readLine();
        assertThat(first).as(Files.readString(log)).startsWith("Kith is ready");
        return new UpProcess(process, Endpoints.read(folder), client(Platform.certificateFile(folder)));
    }

    Backend backend() {
        return new Backend(endpoints, http);
    }

    HttpResponse<String> call(String key, String method, URI uri, String json)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(uri)
                .method(method, HttpRequest.BodyPublishers.ofString(json))
                .header("Authorization", "Bearer " + key)
                .header("Content-Type", "application/json")
                .build();
        return http.build().send(request, HttpResponse.BodyHandlers.ofString());
    }

    /** A call with the API key, which must succeed. */
    JsonNode ask(String method, URI uri, String json) throws IOException, InterruptedException {
        HttpResponse<String> response = call(endpoints.apiKey(), method, uri, json);
        assertThat(response.statusCode()).as(response.body()).isBetween(200, 299);
        return JsonMapper.shared().readTree(response.body());
    }

    private static HttpClient.Builder client(Path certificate) throws Exception {
        HttpClient.Builder http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
        if (!Files.exists(certificate)) {
            return http;
        }
        KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
        trusted.load(null, null);
        try (InputStream pem = Files.newInputStream(certificate)) {
            trusted.setCertificateEntry(
                    "kith", CertificateFactory.getInstance("X.509").generateCertificate(pem));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        return http.sslContext(tls);
    }
}
