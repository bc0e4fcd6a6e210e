package io.kith.simulator.network;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

/** One direction of a TCP connection: messages come in order, and a lost packet holds up all that follow it. */
public final class Pipe {
    /** Linux's least retransmission timeout, on top of the round trip. */
    private static final long TIMEOUT_NANOS = millis(200);

    private final Network network;
    private final Host from;
    private final Host to;
    private final int breaks;
    private long lastArrival;

    public Pipe(Network network, Host from, Host to) {
        this.network = network;
        this.from = from;
        this.to = to;
        this.breaks = from.breaks() + to.breaks();
    }

    /** Whether an end has changed its address since. Nothing sent from then on arrives, and nobody is told. */
    public boolean isBroken() {
        return from.breaks() + to.breaks() != breaks;
    }

    /** Holds everything back for the round trips of TCP's and TLS's handshakes. */
    public void connect() {
        lastArrival = network.clock().now() + 2 * roundTripNanos() + network.oneWayNanos(from, to);
    }

    /** Charges {@code bytes} to the sender's uplink, and {@code acknowledgementBytes} to the receiver's. */
    public void send(long bytes, long acknowledgementBytes, Runnable arrival) {
        if (from.isDown() || isBroken()) {
            return;
        }
        long arrivesAt = from.transmit(bytes) + network.oneWayNanos(from, to);
        for (long timeout = TIMEOUT_NANOS + roundTripNanos(); timeout < seconds(60) && network.loses(); timeout *= 2) {
            arrivesAt += timeout;
        }
        lastArrival = Math.max(lastArrival, arrivesAt);
        network.clock().at(lastArrival, () -> {
            if (!to.isDown()) {
                to.transmit(acknowledgementBytes);
                arrival.run();
            }
        });
    }

    private long roundTripNanos() {
        return network.oneWayNanos(from, to) + network.oneWayNanos(to, from);
    }
}
