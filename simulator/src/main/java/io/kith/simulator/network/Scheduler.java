package io.kith.simulator.network;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The virtual clock. Events run in order of time and then of scheduling, so a run repeats exactly. */
public final class Scheduler {
    // A binary heap in parallel arrays: it is the simulator's innermost loop.
    private long[] times = new long[256];
    private long[] orders = new long[256];
    private @Nullable Runnable[] events = new Runnable[256];
    private int size;
    private long nextOrder;
    private long now;

    public long now() {
        return now;
    }

    /** A time that has passed means now. */
    public void at(long time, Runnable event) {
        if (size == times.length) {
            times = Arrays.copyOf(times, 2 * size);
            orders = Arrays.copyOf(orders, 2 * size);
            events = Arrays.copyOf(events, 2 * size);
        }
        long due = Math.max(time, now);
        int slot = size++;
        while (slot > 0 && times[(slot - 1) / 2] > due) {
            slot = move((slot - 1) / 2, slot);
        }
        put(slot, due, nextOrder++, event);
    }

    public void after(long nanos, Runnable event) {
        at(now + nanos, event);
    }

    /** Runs the event now and once in each period, for as long as it returns true. */
    public void every(long periodNanos, BooleanSupplier event) {
        new Runnable() {
            @Override
            public void run() {
                if (event.getAsBoolean()) {
                    after(periodNanos, this);
                }
            }
        }.run();
    }

    public void runUntil(long time) {
        while (size > 0 && times[0] <= time) {
            now = times[0];
            Runnable event = Objects.requireNonNull(events[0]);
            removeFirst();
            event.run();
        }
        now = time;
    }

    private void removeFirst() {
        int last = --size;
        int slot = 0;
        for (int child = 1; child < last; child = 2 * slot + 1) {
            if (child + 1 < last && precedes(child + 1, child)) {
                child++;
            }
            if (precedes(last, child)) {
                break;
            }
            slot = move(child, slot);
        }
        move(last, slot);
        events[last] = null;
    }

    private boolean precedes(int one, int other) {
        return times[one] < times[other] || (times[one] == times[other] && orders[one] < orders[other]);
    }

    /** Returns the slot that is now free. */
    private int move(int from, int to) {
        put(to, times[from], orders[from], events[from]);
        return from;
    }

    private void put(int slot, long time, long order, @Nullable Runnable event) {
        times[slot] = time;
        orders[slot] = order;
        events[slot] = event;
    }
}
