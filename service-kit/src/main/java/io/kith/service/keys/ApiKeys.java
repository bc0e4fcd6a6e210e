package io.kith.service.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kith.service.settings.SettingException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;

/** Says what the bearer of a key may do over REST. Keys in files can change while the service runs. */
public final class ApiKeys {
    private static final Logger LOG = LoggerFactory.getLogger(ApiKeys.class);

    private static final int SHORTEST = 16;
    private static final Duration REREAD_AFTER = Duration.ofSeconds(1);

    /** What a key opens. */
    public enum Access {
        NONE,
        READ,
        FULL
    }

    private record Keys(List<String> full, List<String> readOnly) {}

    private final KeyList full;
    private final KeyList readOnly;
    private final boolean inFiles;
    private final LongSupplier nanos;
    private Keys keys;
    private long readAt;
    private boolean failing;

    ApiKeys(Environment environment, LongSupplier nanos) {
        this.full = new KeyList(environment, "kith.api-keys", SHORTEST);
        this.readOnly = new KeyList(environment, "kith.read-only-keys", SHORTEST);
        this.inFiles = full.hasFile() || readOnly.hasFile();
        this.nanos = nanos;
        this.keys = read();
        this.readAt = nanos.getAsLong();
    }

    public Access accessOf(String key) {
        Keys current = current();
        if (holds(current.full(), key)) {
            return Access.FULL;
        }
        return holds(current.readOnly(), key) ? Access.READ : Access.NONE;
    }

    private synchronized Keys current() {
        long now = nanos.getAsLong();
        if (inFiles && now - readAt >= REREAD_AFTER.toNanos()) {
            readAt = now;
            try {
                keys = read();
                failing = false;
            } catch (SettingException bad) {
                if (!failing) {
                    LOG.error("The API keys stay as they were. {}", bad.getMessage());
                }
                failing = true;
            }
        }
        return keys;
    }

    private Keys read() {
        Keys read = new Keys(full.readAtLeastOne(), readOnly.read());
        if (!Collections.disjoint(read.full(), read.readOnly())) {
            throw new SettingException("A key is in both kith.api-keys and kith.read-only-keys");
        }
        return read;
    }

    /** The time that {@code isEqual} takes depends only on the length of its first argument. */
    private static boolean holds(List<String> keys, String candidate) {
        byte[] given = candidate.getBytes(UTF_8);
        return keys.stream().anyMatch(key -> MessageDigest.isEqual(given, key.getBytes(UTF_8)));
    }
}
