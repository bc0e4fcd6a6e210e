package io.kith.simulator.measures;

import java.util.List;

/** What became of some set of owed copies. */
final class Tally {
    private final Durations latencies = new Durations();
    private long owed;
    private long delivered;
    private long direct;
    private long relayed;

    static Tally sum(List<Tally> parts) {
        Tally sum = new Tally();
        for (Tally part : parts) {
            sum.latencies.addAll(part.latencies);
            sum.owed += part.owed;
            sum.delivered += part.delivered;
            sum.direct += part.direct;
            sum.relayed += part.relayed;
        }
        return sum;
    }

    static double share(long part, long whole) {
        return whole == 0 ? 0 : (double) part / whole;
    }

    void owe(int copies) {
        owed += copies;
    }

    /** @param settles whether the copy was owed, is the first, and is in time */
    void arrived(long latencyNanos, Carrier carrier, boolean settles) {
        latencies.add(latencyNanos);
        if (settles) {
            delivered++;
            direct += carrier == Carrier.DIRECT ? 1 : 0;
            relayed += carrier == Carrier.RELAYED ? 1 : 0;
        }
    }

    long owed() {
        return owed;
    }

    double deliveredShare() {
        return share(delivered, owed);
    }

    double directShare() {
        return share(direct, owed);
    }

    double relayedShare() {
        return share(relayed, owed);
    }

    Figures.Latency latency() {
        return new Figures.Latency(latencies.percentile(50), latencies.percentile(95), latencies.percentile(99));
    }

    Figures.SpurtStarts asSpurtStarts() {
        return new Figures.SpurtStarts(owed, deliveredShare(), latency());
    }
}
