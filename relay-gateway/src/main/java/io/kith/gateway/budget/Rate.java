package io.kith.gateway.budget;

/** Bytes a second, averaged over about the last second. */
final class Rate {
    private static final double MEMORY_SECONDS = 0.75;

    private long pendingBytes;
    private double perSecond;

    void add(long bytes) {
        pendingBytes += bytes;
    }

    /** Takes in what was added during a period of this length. */
    void close(double periodSeconds) {
        double weight = periodSeconds / (periodSeconds + MEMORY_SECONDS);
        perSecond += weight * (pendingBytes / periodSeconds - perSecond);
        pendingBytes = 0;
    }

    double perSecond() {
        return perSecond;
    }
}
