package io.kith.simulator.workload;

/**
 * One player of a workload. Times are in nanoseconds from the start of the run.
 *
 * @param optedOut whether it shows its address to nobody
 * @param connectAt {@code Nanos.NEVER} for a recorded player who appears only after the run has ended
 * @param firstUpdateAt it publishes then and once in each interval after it, whenever it is in the world
 */
public record Player(
        int index, String name, int uplinkKbps, boolean optedOut, long connectAt, long leaveAt, long firstUpdateAt) {
    public long uplinkBytesPerSecond() {
        return uplinkKbps * 1000L / Byte.SIZE;
    }

    public long appearsAt() {
        return connectAt + Workload.MARGIN_NANOS;
    }

    /** From its first appearance to its last, with any time out of the world between them. */
    boolean isInMatch(long time) {
        return time - Workload.MARGIN_NANOS >= connectAt && time < leaveAt - Workload.MARGIN_NANOS;
    }

    public boolean isConnected(long time) {
        return time >= connectAt && time < leaveAt;
    }
}
