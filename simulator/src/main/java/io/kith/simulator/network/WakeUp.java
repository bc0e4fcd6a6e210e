package io.kith.simulator.network;

import io.kith.protocol.time.Nanos;

/** The timer of one piece of protocol logic. */
public final class WakeUp {
    private final Scheduler clock;
    private final Runnable ring;
    private long dueAt = Nanos.NEVER;

    public WakeUp(Scheduler clock, Runnable onDue) {
        this.clock = clock;
        this.ring = () -> {
            if (dueAt <= clock.now()) {
                dueAt = Nanos.NEVER;
                onDue.run();
            }
        };
    }

    /** Makes it ring no later than this. */
    public void by(long time) {
        if (time < dueAt) {
            dueAt = time;
            clock.at(time, ring);
        }
    }
}
