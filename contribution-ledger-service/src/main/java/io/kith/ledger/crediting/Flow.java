package io.kith.ledger.crediting;

/** The two accounts of what a relay carried for a source: the receivers' and the source's. The relay has no say. */
public record Flow(long receivedBytes, long handedBytes) {
    public static final Flow NONE = new Flow(0, 0);

    /** Bytes for which a trusted backend answers, on behalf of both sides. */
    public static Flow attested(long bytes) {
        return new Flow(bytes, bytes);
    }

    public long creditedBytes() {
        return Math.min(receivedBytes, handedBytes);
    }

    Flow plus(Flow other) {
        return new Flow(receivedBytes + other.receivedBytes, handedBytes + other.handedBytes);
    }

    Flow minus(Flow other) {
        return new Flow(receivedBytes - other.receivedBytes, handedBytes - other.handedBytes);
    }
}
