package io.kith.agent;

/** Why a message to one player was not delivered, or is not known to have been. */
public final class SendException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Reason reason;

    /** After the first three the message has not been delivered and never will be. After the rest it may have been. */
    public enum Reason {
        UNKNOWN_PLAYER("no such player is in range or in a group with this one"),
        REFUSED("the player takes nothing from this one on that channel"),
        /** Back-pressure: send it again once earlier messages have been answered. */
        TOO_MUCH_WAITING("too much is waiting already"),
        PLAYER_GONE("the player left, or went out of range, before it answered"),
        TIMED_OUT("the player has answered nothing for 30 s"),
        CLOSED("this peer is closed");

        private final String text;

        Reason(String text) {
            this.text = text;
        }
    }

    public SendException(Reason reason, String player) {
        // It is made on the network's thread, whose stack would tell the game nothing.
        super("A message to \"" + player + "\" failed: " + reason.text, null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
