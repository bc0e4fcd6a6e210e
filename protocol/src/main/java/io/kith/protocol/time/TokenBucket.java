package io.kith.protocol.time;

/** Allows a steady rate, with bursts up to a size. */
public final class TokenBucket {
    private final double perNano;
    private final double burst;
    private double tokens;
    private long filledAt = Nanos.LONG_AGO;

    public TokenBucket(double perSecond, double burst) {
        this.perNano = perSecond / 1e9;
        this.burst = burst;
        this.tokens = burst;
    }

    /** A bucket with another rate and size, which lacks what this one lacks: changing a limit forgives nothing. */
    public TokenBucket resized(double perSecond, double burst, long now) {
        take(0, now);
        TokenBucket resized = new TokenBucket(perSecond, burst);
        resized.tokens = burst - (this.burst - tokens);
        resized.filledAt = now;
        return resized;
    }

    /** Takes all of {@code amount} or, if there is too little, nothing. */
    public boolean take(double amount, long now) {
        if (now > filledAt) {
            tokens = Math.min(burst, tokens + (now - filledAt) * perNano);
            filledAt = now;
        }
        if (tokens < amount) {
            return false;
        }
        tokens -= amount;
        return true;
    }
}
