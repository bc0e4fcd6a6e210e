package io.kith.service.settings;

import org.springframework.boot.ExitCodeGenerator;

/** A setting that is missing or not allowed. The message names it and never holds a secret. */
public final class SettingException extends RuntimeException implements ExitCodeGenerator {
    private static final long serialVersionUID = 1;

    public SettingException(String message) {
        super(message);
    }

    @Override
    public int getExitCode() {
        return 2;
    }
}
