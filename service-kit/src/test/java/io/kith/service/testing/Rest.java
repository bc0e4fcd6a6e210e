package io.kith.service.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls a service as a backend would. With a null key it sends no {@code Authorization} header. */
public record Rest(HttpClient client, String base, String key) {
    private static final HttpClient PLAIN =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Answer(int status, HttpHeaders headers, String body) {
        public JsonNode json() {
            return JsonMapper.shared().readTree(body);
        }

        /** The cause that a problem document names. Fails on any other answer. */
        public String problem(int expectedStatus) {
            assertThat(status).as(body).isEqualTo(expectedStatus);
            assertThat(headers.firstValue("Content-Type").orElse("")).startsWith("application/problem+json");
            return json().get("detail").asString();
        }

        /** The body of a success. Fails on any other answer. */
        public JsonNode ok() {
            assertThat(status).as(body).isBetween(200, 299);
            return json();
        }
    }

    public Rest(String base, String key) {
        this(PLAIN, base, key);
    }

    /** Fills each {@code %s} with an id, percent-encoded. */
    public static String path(String template, String... ids) {
        return template.formatted(Stream.of(ids)
                .map(id -> URLEncoder.encode(id, UTF_8).replace("+", "%20").replace(".", "%2E"))
                .toArray());
    }

    public Rest withKey(String other) {
        return new Rest(client, base, other);
    }

    public Answer get(String path) {
        return send("GET", path, null, HttpRequest.BodyPublishers.noBody());
    }

    public Answer delete(String path) {
        return send("DELETE", path, null, HttpRequest.BodyPublishers.noBody());
    }

    public Answer put(String path) {
        return send("PUT", path, null, HttpRequest.BodyPublishers.noBody());
    }

    public Answer put(String path, String json) {
        return send("PUT", path, "application/json", HttpRequest.BodyPublishers.ofString(json));
    }

    public Answer post(String path, String json) {
        return send("POST", path, "application/json", HttpRequest.BodyPublishers.ofString(json));
    }

    public Answer send(String method, String path, String contentType, HttpRequest.BodyPublisher body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path))
                .timeout(Duration.ofMinutes(2))
                .method(method, body);
        if (key != null) {
            request.header("Authorization", "Bearer " + key);
        }
        if (contentType != null) {
            request.header("Content-Type", contentType);
        }
        HttpResponse<String> response = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Answer(response.statusCode(), response.headers(), response.body());
    }
}
