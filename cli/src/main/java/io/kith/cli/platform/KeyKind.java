package io.kith.cli.platform;

import java.util.Locale;

/** The kinds of key that can be rotated. */
public enum KeyKind {
    API,
    READ_ONLY,
    SIGNING;

    /** Names the kind on the command line, its file, and the services' setting. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
