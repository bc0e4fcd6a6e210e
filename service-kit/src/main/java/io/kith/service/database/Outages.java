package io.kith.service.database;

import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.List;

/** Recognises the failures that pass by themselves, after which a caller should try again. */
public final class Outages {
    public static final String MESSAGE = "The database is unavailable or busy; try again shortly";

    /** SQLSTATEs: connection lost, rolled back, out of resources, shutting down, I/O, lock timeout, a standby. */
    private static final List<String> STATES = List.of("08", "40", "53", "57", "58", "55P03", "25006");

    private Outages() {}

    public static boolean caused(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql && isOutage(sql)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isOutage(SQLException failure) {
        String state = failure.getSQLState();
        if (failure instanceof SQLTransientException) {
            return true;
        }
        // The pool closes a connection that broke, and then answers the rollback with this message and no state.
        return state == null
                ? "Connection is closed".equals(failure.getMessage())
                : STATES.stream().anyMatch(state::startsWith);
    }
}
