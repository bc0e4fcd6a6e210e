package io.kith.cli.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.util.FileSystemUtils;

/** A data folder's PostgreSQL: durable, on loopback alone, and behind a password from its first moment. */
final class Postgres implements Closeable {
    private static final String USER = "kith";
    private static final int LOG_LINES_SHOWN = 5;

    /** They win over postgresql.conf, which is the operator's to tune otherwise. */
    private static final String SETTINGS = "-c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=on"
            + " -c synchronous_commit=on -c full_page_writes=on -c log_checkpoints=off";

    /** Waits for this process to end, however it does, and then asks the server to stop. */
    private static final String WATCHDOG = "trap '' INT TERM HUP; read -r dismissed || kill -INT \"$0\"";

    private final PostgresPrograms programs;
    private final Path cluster;
    private final Path log;
    private final String password;
    private final int port = Ports.free();
    private Optional<Process> watchdog = Optional.empty();

    private Postgres(Path folder, String password) throws IOException {
        programs = PostgresPrograms.unpack(folder);
        cluster = cluster(folder);
        log = folder.resolve("postgres.log");
        this.password = password;
    }

    static boolean existsIn(Path folder) {
        return Files.exists(cluster(folder).resolve("PG_VERSION"));
    }

    /** The caller must hold the folder, since a server that is found running in it is taken for a leftover. */
    static Postgres start(DataFolder folder, String password) throws IOException {
        Postgres postgres = new Postgres(folder.path(), password);
        postgres.stop();
        PrivateFiles.write(postgres.log, "");
        if (!existsIn(folder.path())) {
            postgres.create(folder.path());
        }
        postgres.launch();
        return postgres;
    }

    Map<String, Object> settings() {
        return Map.of(
                "spring.datasource.url", "jdbc:postgresql://127.0.0.1:" + port + "/postgres",
                "spring.datasource.username", USER,
                "spring.datasource.password", password);
    }

    @Override
    public void close() throws IOException {
        if (watchdog.isPresent()) {
            try (var input = watchdog.get().getOutputStream()) {
                input.write('\n');
            } catch (IOException gone) {
                watchdog = Optional.empty();
            }
        }
        stop();
    }

    /** The cluster takes its name only once it is whole, so a start that was killed leaves nothing to trip over. */
    private void create(Path folder) throws IOException {
        Path draft = folder.resolve("postgres.draft");
        Path passwordFile = folder.resolve("postgres.password");
        FileSystemUtils.deleteRecursively(draft);
        PrivateFiles.write(passwordFile, password);
        try {
            if (!run(
                    draft,
                    "initdb",
                    "--username=" + USER,
                    "--pwfile=" + passwordFile,
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--locale=C",
                    "--data-checksums",
                    "--no-instructions")) {
                throw failure("could not make its database");
            }
        } finally {
            Files.delete(passwordFile);
        }
        PrivateFiles.rename(draft, cluster);
    }

    private void launch() throws IOException {
        if (!run(cluster, "pg_ctl", "start", "--silent", "--timeout=600", "--options=-p " + port + " " + SETTINGS)) {
            stop();
            throw failure("did not start");
        }
        long pid = server().orElseThrow(() -> new IOException("PostgreSQL stopped at once; see " + log))
                .pid();
        watchdog = Optional.of(new ProcessBuilder("sh", "-c", WATCHDOG, Long.toString(pid)).start());
    }

    private void stop() throws IOException {
        if (server().isPresent()
                && !run(cluster, "pg_ctl", "stop", "--silent", "--mode=fast")
                && server().isPresent()) {
            throw failure("did not stop");
        }
        // After a power cut the file may name a stranger, whom PostgreSQL would take for a running server.
        Files.deleteIfExists(cluster.resolve("postmaster.pid"));
    }

    /** The server that runs on this very cluster: not a process that reuses its id, nor the original of a copy. */
    private Optional<ProcessHandle> server() throws IOException {
        try {
            List<String> lines = new String(Files.readAllBytes(cluster.resolve("postmaster.pid")), UTF_8)
                    .lines()
                    .toList();
            if (lines.size() < 2 || !lines.get(0).matches("\\d{1,10}")) {
                return Optional.empty();
            }
            Optional<ProcessHandle> process = ProcessHandle.of(Long.parseLong(lines.get(0)))
                    .filter(found -> found.info().command().orElse("").contains("/bin/postgres"));
            Path workingFolder = Path.of("/proc", lines.get(0), "cwd");
            return process.isPresent()
                            && Files.isSameFile(
                                    cluster, Files.exists(workingFolder) ? workingFolder : Path.of(lines.get(1)))
                    ? process
                    : Optional.empty();
        } catch (NoSuchFileException none) {
            return Optional.empty();
        }
    }

    /** The cluster is named in the environment, since pg_ctl would paste an argument into a shell command. */
    private boolean run(Path data, String program, String... arguments) throws IOException {
        ProcessBuilder command = programs.command(program, arguments);
        command.environment().put("PGDATA", data.toString());
        try {
            return command.redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                            .start()
                            .waitFor()
                    == 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for " + program);
        }
    }

    private IOException failure(String what) throws IOException {
        List<String> lines = new String(Files.readAllBytes(log), UTF_8).lines().toList();
        String said = String.join("\n  ", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size()));
        String advice = said.contains("unshare:")
                ? "\nIt cannot run as root where user namespaces are forbidden. Run kith as an ordinary user."
                : "";
        return new IOException("PostgreSQL " + what + ". " + log + " ends:\n  " + said + advice);
    }

    private static Path cluster(Path folder) {
        return folder.resolve("postgres");
    }
}
