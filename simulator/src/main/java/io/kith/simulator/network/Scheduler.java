package io.kith.simulator.network;

import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The virtual clock. Events run in order of time and then of scheduling, so a run repeats exactly.
 *
 * <p>It is the simulator's innermost loop, so only the events of the current tick are kept in order. Later ones wait
 * unsorted on a timing wheel, for as many turns as it takes.
 */
public final class Scheduler {
    /** A tick of about a quarter of a millisecond, and a turn of about a second. */
    private static final int TICK_BITS = 18;

    private static final int SLOTS = 1 << 12;

    private final PriorityQueue<Event> imminent = new PriorityQueue<>();
    private final @Nullable Event[] wheel = new Event[SLOTS];
    private long tick;
    private long nextOrder;
    private long now;

    public long now() {
        return now;
    }

    /** A time that has passed means now. */
    public void at(long time, Runnable action) {
        schedule(time, new Event() {
            @Override
            void run() {
                action.run();
            }
        });
    }

    /** The event must not be waiting already. */
    void schedule(long time, Event event) {
        event.time = Math.max(time, now);
        event.order = nextOrder++;
        file(event);
    }

    public void after(long nanos, Runnable event) {
        at(now + nanos, event);
    }

    /** Runs the event now and once in each period, for as long as it returns true. */
    public void every(long periodNanos, BooleanSupplier event) {
        new Event() {
            @Override
            void run() {
                if (event.getAsBoolean()) {
                    schedule(now + periodNanos, this);
                }
            }
        }.run();
    }

    public void runUntil(long time) {
        runImminent(time);
        while (tick < time >> TICK_BITS) {
            turn();
            runImminent(time);
        }
        now = time;
    }

    private void runImminent(long until) {
        for (Event next = imminent.peek(); next != null && next.time <= until; next = imminent.peek()) {
            imminent.remove();
            now = next.time;
            next.run();
        }
    }

    private void turn() {
        int slot = slot(++tick);
        Event event = wheel[slot];
        wheel[slot] = null;
        while (event != null) {
            Event next = event.nextInSlot;
            event.nextInSlot = null;
            file(event);
            event = next;
        }
    }

    private void file(Event event) {
        long due = event.time >> TICK_BITS;
        if (due <= tick) {
            imminent.add(event);
        } else {
            event.nextInSlot = wheel[slot(due)];
            wheel[slot(due)] = event;
        }
    }

    private static int slot(long tick) {
        return (int) (tick & (SLOTS - 1));
    }

    /** What happens often extends this, and is scheduled again and again. */
    abstract static class Event implements Comparable<Event> {
        private long time;
        private long order;
        private @Nullable Event nextInSlot;

        abstract void run();

        @Override
        public final int compareTo(Event other) {
            return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
        }
    }
}
