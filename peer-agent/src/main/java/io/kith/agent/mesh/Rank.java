package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.millis;

import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The parcels of one kind and priority, earliest deadline first. */
final class Rank {
    /** In the order in which a full uplink serves them. */
    enum Kind {
        CONTROL(600),
        OWN(600),
        LENT(400),
        /** Gossip and large messages. */
        SPARE(2000);

        /** The longest that a frame may wait. One that would wait longer is refused, and one that has is dropped. */
        final long patienceNanos;

        Kind(int patienceMillis) {
            this.patienceNanos = millis(patienceMillis);
        }
    }

    final Kind kind;
    final int priority;

    /** The size of its frames, those that are held included. */
    long bytes;

    private final PriorityQueue<Parcel> ready = new PriorityQueue<>();

    /** The head of {@link #ready}, which is asked for far more often than it changes. */
    private @Nullable Parcel first;

    Rank(Kind kind, int priority) {
        this.kind = kind;
        this.priority = priority;
    }

    boolean isAbove(Rank other) {
        return kind == other.kind ? priority > other.priority : kind.compareTo(other.kind) < 0;
    }

    void add(Parcel parcel) {
        ready.add(parcel);
        first = ready.peek();
    }

    int size() {
        return ready.size();
    }

    @Nullable
    Parcel first() {
        while (first != null && first.gone) {
            ready.remove();
            first = ready.peek();
        }
        return first;
    }
}
