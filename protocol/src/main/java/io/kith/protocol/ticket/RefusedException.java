package io.kith.protocol.ticket;

import io.kith.protocol.rpc.Refusal;

/** A ticket or token that does not admit its bearer. The message never holds the credential. */
public final class RefusedException extends Exception {
    private static final long serialVersionUID = 1;

    private final Refusal refusal;

    public RefusedException(Refusal refusal, String message) {
        super(message);
        this.refusal = refusal;
    }

    public Refusal refusal() {
        return refusal;
    }
}
