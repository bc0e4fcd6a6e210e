package io.kith.ledger.crediting;

/** Two players, in the direction in which one helps the other. */
public record Pair(String relay, String source) {
    public Pair reversed() {
        return new Pair(source, relay);
    }
}
