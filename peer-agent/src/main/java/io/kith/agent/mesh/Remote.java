package io.kith.agent.mesh;

import io.kith.protocol.link.Connection;
import io.kith.protocol.rpc.Route;
import io.kith.protocol.time.Alarms;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Frame;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The other end of a connection, with the frames that wait to go there. */
public class Remote {
    final Connection connection;
    final ArrayDeque<Frame> waiting = new ArrayDeque<>(2);

    /** Updates that wait for those before them to leave, because they change the route that those must still take. */
    final ArrayDeque<Rerouted> rerouted = new ArrayDeque<>(0);

    final Alarms.Alarm<Remote> alarm = new Alarms.Alarm<>(this);

    /** The earliest deadline among what waits; {@link Nanos#NEVER} while this is not in the uplink's queue. */
    long deadline = Nanos.NEVER;

    boolean closed;

    record Rerouted(@Nullable Route route, Frame.Own update) {}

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
