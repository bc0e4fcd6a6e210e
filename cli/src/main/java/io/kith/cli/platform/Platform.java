package io.kith.cli.platform;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.commons.io.IOUtils;

/** All of Kith's server side on one data folder. Any thread may close it, even while another is starting it. */
public final class Platform implements Closeable {
    private final Path folder;

    /** What has been started, the latest first. */
    private final Deque<Closeable> parts = new ConcurrentLinkedDeque<>();

    public Platform(Path folder) {
        this.folder = folder;
    }

    /** What a backend must trust in order to call a platform that serves TLS with a generated certificate. */
    public static Path certificateFile(Path folder) {
        return folder.resolve("tls").resolve("certificate.pem");
    }

    /**
     * Returns once everything is ready and {@link Endpoints#file} is written. Close the platform even if this fails.
     *
     * @param firstPort 0 picks free ports
     * @param settings for all four services, beside those that tie them together
     */
    public Endpoints start(int firstPort, Reach reach, Map<String, Object> settings) throws IOException {
        Wiring wiring = prepare(firstPort, reach, settings);
        Services services = keep(new Services(wiring));
        services.awaitHealthy();
        keep(new KeyWatch(folder, Secrets.in(folder), services.running(), wiring.endpoints()))
                .start();
        return wiring.endpoints();
    }

    /** Does all that {@link #start} does before the services, for a caller who runs them in processes of their own. */
    public Wiring prepare(int firstPort, Reach reach, Map<String, Object> settings) throws IOException {
        Ports.checkRange(firstPort);
        DataFolder data = keep(DataFolder.hold(folder));
        Files.deleteIfExists(Endpoints.file(folder));
        Ports ports = Ports.from(firstPort, reach.listenAddress());
        Secrets secrets = Secrets.complete(data);
        Exposure exposure = new Exposure(reach, data);

        Map<String, Object> shared = new HashMap<>(settings);
        shared.putAll(startPostgres(data, secrets).settings());
        shared.putAll(exposure.settings());
        shared.putAll(secrets.settings());
        return Wiring.of(ports, exposure, secrets, shared);
    }

    @Override
    public synchronized void close() throws IOException {
        Closeable[] started = parts.toArray(Closeable[]::new);
        parts.clear();
        IOUtils.close(started);
    }

    /** Closing waits for this, since a server that has yet to be kept would outlive the process. */
    private synchronized Postgres startPostgres(DataFolder data, Secrets secrets) throws IOException {
        return keep(Postgres.start(data, secrets.databasePassword()));
    }

    private <T extends Closeable> T keep(T part) {
        parts.push(part);
        return part;
    }
}
