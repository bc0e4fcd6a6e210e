package io.kith.agent;

/** Why a player could not join a world or a room, or is no longer in it. */
public final class JoinException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Reason reason;

    public enum Reason {
        /** Not a ticket or an invite, or not all of one. */
        MALFORMED,
        /** Ask the backend for a new ticket, or a member for a new invite. */
        EXPIRED,
        /** No tracker, or no member, answered in time. The same ticket or invite can be tried again. */
        UNREACHABLE,
        /** The backend ejected the player, or the room expelled or kicked it. */
        EJECTED,
        /** The same player joined again, from here or elsewhere. */
        REPLACED,
        /** Anything else that the tracker or the host turned down, such as a full or deleted world; the message says what. */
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
