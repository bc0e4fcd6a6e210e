package io.kith.gateway.fanout;

import io.kith.protocol.link.Connection;
import io.kith.protocol.time.Alarms;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A connection of the gateway's, with the frames that wait to share its next datagram. */
abstract sealed class Link implements Connection.Listener permits PlayerLink, Trunk {
    /** What may leave for one receiver in a burst. Any home router's queue has room for it. */
    private static final int TRAIN_BYTES = 12 * Datagram.MAX_FRAMES_BYTES;

    final Switchboard switchboard;
    final Connection connection;
    final Alarms.Alarm<Link> alarm = new Alarms.Alarm<>(this);
    final Alarms.Alarm<Link> holdEnd = new Alarms.Alarm<>(this);

    private final ArrayDeque<Frame> waiting = new ArrayDeque<>(4);
    private int waitingBytes;
    private long heardAt;
    private @Nullable InetSocketAddress knownAddress;
    private @Nullable InetSocketAddress knownAlternative;

    Link(Switchboard switchboard, Connection connection, long now) {
        this.switchboard = switchboard;
        this.connection = connection;
        this.heardAt = now;
    }

    /** The other end has answered a challenge at a new address. */
    abstract void onLocated(long now);

    /** The addresses that have answered have changed, the one in use coming first. */
    void onObserved(List<InetSocketAddress> addresses, long now) {}

    abstract void onSent(int wireBytes, DatagramSink.Load load);

    final @Nullable InetSocketAddress address() {
        return connection.path().address();
    }

    final boolean isSilent(long now) {
        return now - heardAt >= World.PATIENCE_NANOS;
    }

    final void receive(byte[] datagram, int length, InetSocketAddress from, long now) {
        if (connection.receive(datagram, length, from, now, this)) {
            heardAt = now;
            attend(now);
        }
    }

    /** Sends the challenges and acknowledgements that are due, and sets the alarm for the next. */
    final void attend(long now) {
        if (connection.probeDueAt() <= now) {
            connection.probe(now);
        }
        InetSocketAddress address = address();
        InetSocketAddress alternative = connection.path().alternative();
        boolean moved = !Objects.equals(address, knownAddress);
        if (address != null && moved) {
            onLocated(now);
        }
        if (address != null && (moved || !Objects.equals(alternative, knownAlternative))) {
            onObserved(alternative == null ? List.of(address) : List.of(address, alternative), now);
        }
        knownAddress = address;
        knownAlternative = alternative;
        if (address != null && connection.lanes().dueAt() <= now) {
            flush(now);
        }
        long lanesDueAt = address == null ? Nanos.NEVER : connection.lanes().dueAt();
        switchboard.wake(this, Math.min(connection.probeDueAt(), lanesDueAt));
    }

    /**
     * The frame waits at most {@code holdNanos} for others to share its datagram. On a busy gateway it also waits for
     * those that need more datagrams, since the kernel takes a train of them for little more than the cost of one.
     */
    void send(Frame frame, long holdNanos, long now) {
        int size = frame.size();
        int room = switchboard.isBusy() ? TRAIN_BYTES : Datagram.MAX_FRAMES_BYTES;
        if (waitingBytes + size > room) {
            flush(now);
        }
        waiting.add(frame);
        waitingBytes += size;
        // The best guess at the next frame is one like this. If that could not join, waiting would only add delay.
        if (waitingBytes + size > room || holdNanos == 0) {
            flush(now);
        } else {
            switchboard.hold(this, holdNanos, now);
        }
    }

    final void endHold(long now) {
        if (!waiting.isEmpty()) {
            flush(now);
        }
    }

    final void flush(long now) {
        boolean more = true;
        while (more) {
            more = connection.send(waiting, now)
                    && (!waiting.isEmpty() || connection.lanes().dueAt() <= now);
        }
        discard();
    }

    /** Drops what is still waiting. */
    final void discard() {
        while (waiting.poll() != null) {
            switchboard.drop(Drop.NO_PATH);
        }
        waitingBytes = 0;
    }
}
