package io.kith.service.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.List;

/** Says what the bearer of a key may do over REST. */
public final class ApiKeys {
    /** What a key opens. */
    public enum Access {
        NONE,
        READ,
        FULL
    }

    private final List<String> full;
    private final List<String> readOnly;

    ApiKeys(List<String> full, List<String> readOnly) {
        this.full = full;
        this.readOnly = readOnly;
    }

    public Access accessOf(String key) {
        if (holds(full, key)) {
            return Access.FULL;
        }
        return holds(readOnly, key) ? Access.READ : Access.NONE;
    }

    /** The time that {@code isEqual} takes depends only on the length of its first argument. */
    private static boolean holds(List<String> keys, String candidate) {
        byte[] given = candidate.getBytes(UTF_8);
        return keys.stream().anyMatch(key -> MessageDigest.isEqual(given, key.getBytes(UTF_8)));
    }
}
