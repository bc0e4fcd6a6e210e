package io.kith.protocol.time;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Deadlines for many things, most of which are not due. Each has at most one live alarm, its earliest; whoever is
 * woken sets the next.
 */
public final class Alarms<T> {
    /** A binary heap. Its times lie in an array of their own, so that ordering it reads no alarm. */
    private final List<Alarm<T>> heap = new ArrayList<>();

    private long[] times = new long[8];
    private long next = Nanos.NEVER;

    /** One thing's place in the queue. */
    public static final class Alarm<T> {
        private final T owner;
        private long at = Nanos.NEVER;
        private @Nullable Alarms<T> queue;
        private int place;

        public Alarm(T owner) {
            this.owner = owner;
        }

        public void cancel() {
            if (queue != null) {
                queue.remove(this);
            }
        }
    }

    /** Makes the alarm ring no later than {@code at}. */
    public void set(Alarm<T> alarm, long at) {
        if (at >= alarm.at) {
            return;
        }
        if (alarm.queue == null) {
            alarm.queue = this;
            alarm.place = heap.size();
            heap.add(alarm);
            times = heap.size() > times.length ? Arrays.copyOf(times, 2 * times.length) : times;
        }
        alarm.at = at;
        settle(alarm, alarm.place);
        next = times[0];
    }

    /** The earliest deadline, or {@link Nanos#NEVER}. */
    public long next() {
        return next;
    }

    /** Clears one alarm that is due and returns its owner, or null if none is. */
    public @Nullable T poll(long now) {
        if (next > now || heap.isEmpty()) {
            return null;
        }
        Alarm<T> alarm = heap.get(0);
        remove(alarm);
        return alarm.owner;
    }

    private void remove(Alarm<T> alarm) {
        Alarm<T> last = heap.remove(heap.size() - 1);
        if (alarm.place < heap.size()) {
            settle(last, alarm.place);
        }
        alarm.queue = null;
        alarm.at = Nanos.NEVER;
        next = heap.isEmpty() ? Nanos.NEVER : times[0];
    }

    /** Puts the alarm where it belongs, starting from a place that is free. */
    private void settle(Alarm<T> alarm, int free) {
        int place = free;
        for (int parent = (place - 1) / 2; place > 0 && times[parent] > alarm.at; parent = (place - 1) / 2) {
            put(heap.get(parent), times[parent], place);
            place = parent;
        }
        for (int child = 2 * place + 1; child < heap.size(); child = 2 * place + 1) {
            child += child + 1 < heap.size() && times[child + 1] < times[child] ? 1 : 0;
            if (times[child] >= alarm.at) {
                break;
            }
            put(heap.get(child), times[child], place);
            place = child;
        }
        put(alarm, alarm.at, place);
    }

    private void put(Alarm<T> alarm, long at, int place) {
        heap.set(place, alarm);
        times[place] = at;
        alarm.place = place;
    }
}
