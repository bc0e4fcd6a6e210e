package io.kith.cli.platform;

import io.kith.protocol.ticket.Notary;
import io.kith.service.RunningService;
import io.kith.service.keys.ApiKeys;
import io.kith.simulator.workload.InputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps {@link Endpoints#file} and the signing keys in step with the folder's secrets, until it is closed. The
 * services follow the API keys' files by themselves.
 */
final class KeyWatch implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(KeyWatch.class);

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Path folder;
    private final Secrets secrets;
    private final List<RunningService> services;
    private Endpoints published;
    private List<String> signingKeys = List.of();
    private boolean complained;

    KeyWatch(Path folder, Secrets secrets, List<RunningService> services, Endpoints endpoints) throws IOException {
        this.folder = folder;
        this.secrets = secrets;
        this.services = services;
        published = endpoints;
        endpoints.write(folder);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Closing stops the timer.
    void start() {
        timer.scheduleWithFixedDelay(this::look, 1, 1, TimeUnit.SECONDS);
    }

    @Override
    public synchronized void close() throws IOException {
        timer.shutdown();
        Files.deleteIfExists(Endpoints.file(folder));
    }

    private synchronized void look() {
        try {
            if (!timer.isShutdown()) {
                followSigningKeys();
                followApiKeys();
                complained = false;
            }
        } catch (IOException | InputException e) {
            if (!complained) {
                LOG.warn("Keeping the last keys: {}", e.getMessage());
            }
            complained = true;
        }
    }

    /** Every service accepts a new key before any of them signs with it. */
    private void followSigningKeys() throws IOException {
        List<String> keys = secrets.keys(KeyKind.SIGNING);
        if (!keys.equals(signingKeys)) {
            List<String> both =
                    Stream.concat(signingKeys.stream(), keys.stream()).toList();
            services.forEach(service -> service.bean(Notary.class).replaceSecrets(both));
            services.forEach(service -> service.bean(Notary.class).replaceSecrets(keys));
            signingKeys = keys;
        }
    }

    /** A key is published only once it works. */
    private void followApiKeys() throws IOException {
        Endpoints latest = published.withKeys(secrets.inUse(KeyKind.API), secrets.inUse(KeyKind.READ_ONLY));
        if (!latest.equals(published) && isAccepted(latest.apiKey()) && isAccepted(latest.readOnlyKey())) {
            latest.write(folder);
            published = latest;
        }
    }

    private boolean isAccepted(String key) {
        return services.stream().allMatch(service -> service.bean(ApiKeys.class).accessOf(key) != ApiKeys.Access.NONE);
    }
}
