package io.kith.gateway.budget;

import io.kith.protocol.time.Turns;

/** One stream as a {@link Budget} sees it: what it asks for, how it ranks, and whose turn it is. */
public final class Flow {
    final Rate demand = new Rate();
    final Turns turns;
    double rank;
    boolean listed;

    /** Flows with different serials take their turns at different moments. */
    public Flow(long serial) {
        this.turns = new Turns(serial);
    }
}
