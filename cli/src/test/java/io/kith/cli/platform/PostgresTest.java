package io.kith.cli.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresTest {
    private static final String PASSWORD = "a-password-only-for-this-test";

    @TempDir
    Path folder;

    @Test
    void itIsDurableAsksForThePasswordAndStartsOverWhateverWasLeftBehind() throws Exception {
        try (DataFolder data = DataFolder.hold(folder);
                Postgres leftRunning = Postgres.start(data, PASSWORD)) {
            assertThat(show(leftRunning, PASSWORD, "fsync")).isEqualTo("on");
            assertThat(show(leftRunning, PASSWORD, "synchronous_commit")).isEqualTo("on");
            assertThatThrownBy(() -> show(leftRunning, "wrong", "fsync")).hasMessageContaining("password");

            try (Postgres next = Postgres.start(data, PASSWORD)) {
                assertThat(show(next, PASSWORD, "listen_addresses")).isEqualTo("127.0.0.1");
            }

            Process stranger = new ProcessBuilder("cat").start();
            Path cluster = folder.resolve("postgres");
            Files.writeString(cluster.resolve("postmaster.pid"), stranger.pid() + "\n" + cluster + "\n");
            try (Postgres afterPowerCut = Postgres.start(data, PASSWORD)) {
                assertThat(show(afterPowerCut, PASSWORD, "data_checksums")).isEqualTo("on");
                assertThat(stranger.isAlive()).isTrue();
            } finally {
                stranger.destroy();
            }
        }
    }

    private static String show(Postgres postgres, String password, String setting) throws SQLException {
        String url = (String) postgres.settings().get("spring.datasource.url");
        try (Connection connection = DriverManager.getConnection(url, "kith", password);
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("show " + setting)) {
            assertThat(row.next()).isTrue();
            return row.getString(1);
        }
    }
}
