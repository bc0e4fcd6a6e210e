package io.kith.gateway.budget;

/** Bytes a second, averaged over about the last second. */
final class Rate {
    private static final double MEMORY_SECONDS = 0.75;

    private long pendingBytes;
    private double perSecond;

    void add(long bytes) {
        pendingBytes += bytes;
    }

    /** Takes in what was added during a period of this length, and returns the rate of that period alone. */
    double close(double periodSeconds) {
        double latest = pendingBytes / periodSeconds;
        double weight = periodSeconds / (periodSeconds + MEMORY_SECONDS);
        perSecond += weight * (latest - perSecond);
        pendingBytes = 0;
        return latest;
    }

    double perSecond() {
        return perSecond;
    }
}
