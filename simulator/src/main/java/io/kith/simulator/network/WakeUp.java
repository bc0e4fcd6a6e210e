package io.kith.simulator.network;

import io.kith.protocol.time.Nanos;

/** The timer of one piece of protocol logic. */
public final class WakeUp {
    private final Scheduler clock;
    private final Runnable onDue;
    private long dueAt = Nanos.NEVER;

    /** Logic that is woken early mostly asks for its old time again, and that event is still waiting. */
    private long latestScheduled = Nanos.LONG_AGO;

    public WakeUp(Scheduler clock, Runnable onDue) {
        this.clock = clock;
        this.onDue = onDue;
    }

    /** Makes it ring no later than this. */
    public void by(long time) {
        if (time < dueAt) {
            dueAt = time;
            if (time != latestScheduled || time <= clock.now()) {
                latestScheduled = Math.max(latestScheduled, time);
                clock.schedule(time, new Ring());
            }
        }
    }

    private final class Ring extends Scheduler.Event {
        @Override
        void run() {
            if (dueAt <= clock.now()) {
                dueAt = Nanos.NEVER;
                onDue.run();
            }
        }
    }
}
