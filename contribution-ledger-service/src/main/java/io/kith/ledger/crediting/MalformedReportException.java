package io.kith.ledger.crediting;

/** A call that breaks the contract of {@code ledger.proto}. Nothing in it counts. */
public final class MalformedReportException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    MalformedReportException(String message) {
        super(message);
    }
}
