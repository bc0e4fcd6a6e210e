package io.kith.simulator.workload;

import java.nio.file.Path;

/** A file or a setting that cannot be used. The message is complete, and is meant for whoever gave it. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    static InputException in(Path file, String cause) {
        return new InputException(file + ": " + cause);
    }

    static InputException at(Path file, long line, String cause) {
        return new InputException(file + ", line " + line + ": " + cause);
    }

    static void check(boolean allowed, String message) {
        if (!allowed) {
            throw new InputException(message);
        }
    }
}
