package io.kith.cli.platform;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.springframework.util.FileSystemUtils;

/** Turns a fixture back into the data folder that it was made from. */
public final class KeptFolder {
    /** These rows would have been pruned by now, so they are dated as if the folder had only just been written. */
    private static final String RENEWAL = """
            update tracker.ejection set revoked_through_millis = tracker.now_millis();
            update ledger.request_ids set keep_until_millis = tracker.now_millis() + 3600000;
            update ledger.tallies set keep_until_millis = tracker.now_millis() + 3600000;
            """;

    private KeptFolder() {}

    public static void restore(Path fixture, Path folder) throws IOException, SQLException {
        try (DataFolder data = DataFolder.hold(folder)) {
            for (String files : List.of("secrets", "tls")) {
                FileSystemUtils.copyRecursively(fixture.resolve(files), folder.resolve(files));
            }
            try (Postgres postgres = Postgres.start(data, Secrets.in(folder).databasePassword());
                    Connection connection = connect(postgres.settings());
                    Statement statement = connection.createStatement()) {
                statement.execute(Files.readString(fixture.resolve("dump.sql")) + RENEWAL);
            }
        }
    }

    private static Connection connect(Map<String, Object> settings) throws SQLException {
        return DriverManager.getConnection(
                String.valueOf(settings.get("spring.datasource.url")),
                String.valueOf(settings.get("spring.datasource.username")),
                String.valueOf(settings.get("spring.datasource.password")));
    }
}
