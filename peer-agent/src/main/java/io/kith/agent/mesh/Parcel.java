package io.kith.agent.mesh;

import io.kith.protocol.rpc.Route;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Frame;
import org.jspecify.annotations.Nullable;

/**
 * A claim on the uplink. It waits in two places: in its {@link Rank}, which says whose turn it is, and in its remote's
 * list, which says what shares the datagram.
 */
final class Parcel implements Comparable<Parcel> {
    final Remote to;
    final Rank rank;
    final long deadline;
    final int size;

    /** Null for a turn of the connection's own, for its probes and lanes. Such a parcel is in no remote's list. */
    final @Nullable Frame frame;

    private final long serial;

    long heldUntil;
    long staleAt = Nanos.NEVER;

    /** A route that the gateway must be told just before this update, until it has been. */
    @Nullable
    Route route;

    @Nullable
    Parcel next;

    /** Sent or dropped. It stays in its rank until it comes to the front. */
    boolean gone;

    Parcel(Remote to, @Nullable Frame frame, Rank rank, long deadline, long serial) {
        this.to = to;
        this.frame = frame;
        this.size = frame == null ? 0 : frame.size();
        this.rank = rank;
        this.deadline = deadline;
        this.serial = serial;
    }

    @Override
    public int compareTo(Parcel other) {
        return deadline != other.deadline ? Long.compare(deadline, other.deadline) : Long.compare(serial, other.serial);
    }
}
