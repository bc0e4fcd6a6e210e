package relay;

import measure.Callers;

/**
 * What arrived during a few seconds of steady traffic. Delays run from a source's send to a receiver's read, so they
 * include the load's own.
 *
 * @param deliveredShare of the copies that the traffic called for in that time
 */
record Trial(double seconds, double cpuSeconds, long copies, double deliveredShare, double p50Ms, double p99Ms) {

    double copiesPerCpuSecond() {
        return copies / cpuSeconds;
    }

    /** The share of its core that the server used. */
    double busy() {
        return cpuSeconds / seconds;
    }

    /**
     * A backlog lets the gateway pack more than its hold would, so a saturated server that runs late is not keeping up.
     * While it has time to spare, any backlog is the load's.
     */
    boolean keptUp() {
        return deliveredShare >= 0.99 && (p50Ms <= 5 || busy() < Callers.SATURATED);
    }
}
