package io.kith.agent.mesh;

import io.kith.protocol.link.Connection;
import io.kith.protocol.time.Alarms;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Frame;
import java.util.ArrayDeque;

/** The other end of a connection, with the frames that wait to go there. */
public class Remote {
    final Connection connection;
    final ArrayDeque<Frame> waiting = new ArrayDeque<>(2);
    final Alarms.Alarm<Remote> alarm = new Alarms.Alarm<>(this);

    /** The earliest deadline among what waits; {@link Nanos#NEVER} while this is not in the uplink's queue. */
    long deadline = Nanos.NEVER;

    boolean closed;

    Remote(Connection connection) {
        this.connection = connection;
    }

    public Connection connection() {
        return connection;
    }

    /** Whether datagrams can go there directly. */
    public boolean isReachable() {
        return connection.path().address() != null;
    }

    public long roundTripNanos() {
        return connection.path().roundTripNanos();
    }
}
