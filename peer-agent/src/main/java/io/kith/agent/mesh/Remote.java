package io.kith.agent.mesh;

import io.kith.protocol.link.Connection;
import io.kith.protocol.link.PathProber;
import io.kith.protocol.time.Alarms;
import org.jspecify.annotations.Nullable;

/** The other end of a connection, with the frames that wait to go there. */
public class Remote {
    final Connection connection;

    /** The connection's own, held here too since every copy asks for it. */
    final PathProber path;

    final Alarms.Alarm<Remote> alarm = new Alarms.Alarm<>(this);

    /** The head of a list that runs from the highest rank down, and within a rank from the oldest. */
    @Nullable
    Parcel first;

    int waitingBytes;
    boolean awaitsControlTurn;
    boolean awaitsBulkTurn;
    long bulkRetryAt;
    boolean closed;

    private @Nullable Parcel last;

    Remote(Connection connection) {
        this.connection = connection;
        this.path = connection.path();
    }

    public Connection connection() {
        return connection;
    }

    /** Whether datagrams can go there directly. */
    public boolean isReachable() {
        return path.address() != null;
    }

    /** Whether it has been removed from the mesh. */
    public boolean isClosed() {
        return closed;
    }

    public long roundTripNanos() {
        return path.roundTripNanos();
    }

    /** Whether a frame of this rank would go ahead of any that waits. */
    final boolean wouldJump(Rank rank) {
        return last != null && rank.isAbove(last.rank);
    }

    final void add(Parcel parcel) {
        Parcel before = last;
        if (wouldJump(parcel.rank)) {
            before = null;
            for (Parcel each = first; each != null && !parcel.rank.isAbove(each.rank); each = each.next) {
                before = each;
            }
        } else {
            last = parcel;
        }
        if (before == null) {
            parcel.next = first;
            first = parcel;
        } else {
            parcel.next = before.next;
            before.next = parcel;
        }
        waitingBytes += parcel.size;
    }

    final void removeFirst(Parcel parcel) {
        first = parcel.next;
        parcel.next = null;
        if (first == null) {
            last = null;
        }
        waitingBytes -= parcel.size;
    }
}
