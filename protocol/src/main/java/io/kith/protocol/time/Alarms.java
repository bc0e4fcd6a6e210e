package io.kith.protocol.time;

import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Deadlines for many things, most of which are not due. Each has at most one live alarm, its earliest; whoever is
 * woken sets the next.
 */
public final class Alarms<T> {
    private final PriorityQueue<Entry<T>> queue = new PriorityQueue<>();

    /** One thing's place in the queue. */
    public static final class Alarm<T> {
        private final T owner;
        private long at = Nanos.NEVER;

        public Alarm(T owner) {
            this.owner = owner;
        }

        public void cancel() {
            at = Nanos.NEVER;
        }
    }

    private record Entry<T>(long at, Alarm<T> alarm) implements Comparable<Entry<T>> {
        @Override
        public int compareTo(Entry<T> other) {
            return Long.compare(at, other.at);
        }
    }

    /** Makes the alarm ring no later than {@code at}. */
    public void set(Alarm<T> alarm, long at) {
        if (at < alarm.at) {
            alarm.at = at;
            queue.add(new Entry<>(at, alarm));
        }
    }

    /** The earliest deadline, or {@link Nanos#NEVER}. */
    public long next() {
        for (Entry<T> head = queue.peek(); head != null; head = queue.peek()) {
            if (head.at == head.alarm.at) {
                return head.at;
            }
            queue.remove();
        }
        return Nanos.NEVER;
    }

    /** Clears one alarm that is due and returns its owner, or null if none is. */
    public @Nullable T poll(long now) {
        if (next() > now) {
            return null;
        }
        Alarm<T> alarm = queue.remove().alarm;
        alarm.cancel();
        return alarm.owner;
    }
}
