package io.kith.simulator.network;

/** Somebody else's TCP upload on a host's uplink. Like Reno it grows until the queue overflows, and then halves. */
public final class Upload {
    private static final int PACKET_BYTES = 1500;

    private final Scheduler clock;
    private final Host host;
    private final long roundTripNanos;
    private double window = 10;
    private double threshold = Double.POSITIVE_INFINITY;
    private int inFlight;
    private long halvedAt = -1;
    private long deliveredBytes;
    private boolean stopped;

    /** Starts at once. The round trip is that of an empty queue. */
    public Upload(Network network, Host host, long roundTripNanos) {
        this.clock = network.clock();
        this.host = host;
        this.roundTripNanos = roundTripNanos;
        fillWindow();
    }

    public void stop() {
        stopped = true;
    }

    public long deliveredBytes() {
        return deliveredBytes;
    }

    private void fillWindow() {
        for (; !stopped && inFlight < (int) window; inFlight++) {
            long sentAt = clock.now();
            boolean lost = host.isQueueFull();
            clock.at(host.transmit(lost ? 0 : PACKET_BYTES) + roundTripNanos, () -> settle(sentAt, lost));
        }
    }

    private void settle(long sentAt, boolean lost) {
        inFlight--;
        if (!lost) {
            deliveredBytes += PACKET_BYTES;
            window += window < threshold ? 1 : 1 / window;
        } else if (sentAt > halvedAt) {
            halvedAt = clock.now();
            threshold = Math.max(2, window / 2);
            window = threshold;
        }
        fillWindow();
    }
}
