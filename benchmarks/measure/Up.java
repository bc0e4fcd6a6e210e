package measure;

import io.kith.cli.platform.Endpoints;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code ./kith up} on a folder that lasts as long as the benchmark. */
public final class Up {
    private final Path folder = Files.createTempDirectory("kith-benchmark-");
    private @Nullable Server server;

    public Up() throws IOException {
        Cleanup.atExit(this::stop, folder);
    }

    /** Returns once it is ready. */
    public Server start(Server.Cores cores, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of("./kith", "up", "--data", folder.toString(), "--port", "0"));
        command.addAll(List.of(options));
        Server started = Server.start("up", cores, command, Map.of());
        server = started;
        started.await(() -> Files.exists(Endpoints.file(folder)));
        return started;
    }

    public Server startWithTls(Server.Cores cores) throws IOException {
        return start(cores, "--public-address", "127.0.0.1");
    }

    /** Only with TLS. */
    public Rest rest() throws IOException {
        return new Rest(Endpoints.read(folder), Rest.pinIn(folder));
    }

    public Usage database() {
        return Usage.ofPostgres(folder);
    }

    public void stop() {
        if (server != null) {
            // The server's own hook kills it, and a database that is left without it stops by itself.
            Optional<ProcessHandle> database = Files.exists(folder.resolve("postgres/postmaster.pid"))
                    ? Optional.of(database().process())
                    : Optional.empty();
            server.stop();
            database.ifPresent(process -> process.onExit().join());
            server = null;
        }
    }
}
