package io.kith.protocol;

import java.util.Optional;

/** The rule for the ids of players and worlds, which are compared exactly as given. */
public final class Ids {
    private Ids() {}

    /** Why {@code id} is not allowed, as the end of a sentence that names it; empty if it is allowed. */
    public static Optional<String> fault(String id) {
        if (id.isEmpty()) {
            return Optional.of("is empty");
        }
        if (id.codePointCount(0, id.length()) > Limits.ID_CHARACTERS) {
            return Optional.of("is longer than " + Limits.ID_CHARACTERS + " characters");
        }
        if (id.codePoints().anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
            return Optional.of("holds a control character or half of a surrogate pair");
        }
        return Optional.empty();
    }
}
