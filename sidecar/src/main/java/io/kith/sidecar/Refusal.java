package io.kith.sidecar;

import io.kith.agent.JoinException;
import io.kith.agent.SendException;
import java.util.concurrent.CompletionException;

/** Why a command failed: a name for the game's code, and a sentence for its programmer. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String reason;

    private Refusal(String reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    static Refusal invalid(String message) {
        return new Refusal("INVALID", message);
    }

    static Refusal notNow(String message) {
        return new Refusal("NOT_NOW", message);
    }

    static Refusal unknownPlayer(long id) {
        return new Refusal(SendException.Reason.UNKNOWN_PLAYER.name(), "No player is known by the id " + id);
    }

    static Refusal of(Throwable fault) {
        String message = String.valueOf(fault.getMessage());
        if (fault instanceof Refusal refusal) {
            return refusal;
        } else if (fault instanceof CompletionException && fault.getCause() != null) {
            return of(fault.getCause());
        } else if (fault instanceof JoinException join) {
            return new Refusal(join.reason().name(), message);
        } else if (fault instanceof SendException send) {
            return new Refusal(send.reason().name(), message);
        } else if (fault instanceof IllegalArgumentException) {
            return invalid(message);
        } else if (fault instanceof IllegalStateException) {
            return notNow(message);
        }
        Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), fault);
        return new Refusal("INTERNAL", fault.toString());
    }
}
