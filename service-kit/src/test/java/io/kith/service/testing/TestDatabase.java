package io.kith.service.testing;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** A real PostgreSQL, one for the JVM: in a container where Docker runs, and otherwise the embedded server. */
public record TestDatabase(String host, int port, String user, String password) {
    private static TestDatabase shared;

    /** Both kinds of server stop with the JVM. */
    public static synchronized TestDatabase shared() {
        if (shared == null) {
            shared = dockerRuns() ? inContainer() : embedded();
        }
        return shared;
    }

    public String url() {
        return "jdbc:postgresql://" + host + ":" + port + "/postgres";
    }

    public Map<String, Object> settings() {
        return Map.of(
                "spring.datasource.url",
                url(),
                "spring.datasource.username",
                user,
                "spring.datasource.password",
                password);
    }

    /** Testcontainers takes seconds to find that there is no Docker, so it is asked only where there is a sign of one. */
    private static boolean dockerRuns() {
        Path home = Path.of(System.getProperty("user.home"));
        boolean likely = System.getenv("DOCKER_HOST") != null
                || Stream.of(
                                Path.of("/var/run/docker.sock"),
                                home.resolve(".docker/run/docker.sock"),
                                home.resolve(".testcontainers.properties"))
                        .anyMatch(Files::exists);
        return likely && DockerClientFactory.instance().isDockerAvailable();
    }

    private static TestDatabase inContainer() {
        PostgreSQLContainer container = new PostgreSQLContainer("postgres:17-alpine").withDatabaseName("postgres");
        container.start();
        return new TestDatabase(
                container.getHost(), container.getFirstMappedPort(), container.getUsername(), container.getPassword());
    }

    private static TestDatabase embedded() {
        ((Logger) LoggerFactory.getLogger("io.zonky")).setLevel(Level.WARN);
        try {
            EmbeddedPostgres server = EmbeddedPostgres.builder()
                    .setPGStartupWait(Duration.ofMinutes(1))
                    .start();
            return new TestDatabase("127.0.0.1", server.getPort(), "postgres", "postgres");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
