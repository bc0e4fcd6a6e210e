package io.kith.agent;

/** Why a player could not join a world, or is no longer in it. */
public final class JoinException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Reason reason;

    public enum Reason {
        /** Not a ticket, or not all of one. */
        MALFORMED,
        /** Ask the backend for a new ticket. */
        EXPIRED,
        /** No tracker answered in time. The same ticket can be tried again. */
        UNREACHABLE,
        /** The backend ejected the player. */
        EJECTED,
        /** The same player joined again, from here or elsewhere. */
        REPLACED,
        /** Anything else that the tracker turned down, such as a full or deleted world; the message says what. */
        REFUSED
    }

    public JoinException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
