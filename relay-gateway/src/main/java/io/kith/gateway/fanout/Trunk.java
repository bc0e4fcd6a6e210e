package io.kith.gateway.fanout;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.link.Connection;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;

/** The connection to another gateway, which all the worlds that they share use. */
final class Trunk extends Link {
    /** A player can be seated a moment before the gateways have found each other. Its frames wait that long. */
    private static final long LONGEST_WAIT_NANOS = seconds(1);

    private static final int MOST_EARLY_FRAMES = 4096;
    private static final long DIAL_INTERVAL_NANOS = seconds(5);

    private final Worlds worlds;
    private final ArrayDeque<Early> early = new ArrayDeque<>(0);
    private List<InetSocketAddress> addresses = List.of();
    private long dialedAt = Nanos.LONG_AGO;
    private long bytesSent;

    private record Early(Frame frame, long expiresAt) {}

    Trunk(Switchboard switchboard, Connection connection, Worlds worlds, long now) {
        super(switchboard, connection, now);
        this.worlds = worlds;
    }

    long bytesSent() {
        return bytesSent;
    }

    void setAddresses(List<InetSocketAddress> newAddresses) {
        addresses = newAddresses;
    }

    /** Looks for the other gateway, unless it has answered or is being looked for. */
    void dial(long now) {
        if (address() == null && now - dialedAt >= DIAL_INTERVAL_NANOS) {
            dialedAt = now;
            connection.path().offer(addresses, now);
            switchboard.wake(this, now);
        }
    }

    /** Drops stale frames, and stops probing a gateway that is gone. */
    void expire(long now) {
        dropStale(now);
        if (isSilent(now) && now - dialedAt >= World.PATIENCE_NANOS) {
            connection.path().withdraw();
        }
    }

    @Override
    void send(Frame frame, long holdNanos, long now) {
        if (address() != null) {
            super.send(frame, holdNanos, now);
            return;
        }
        dial(now);
        if (early.size() == MOST_EARLY_FRAMES) {
            early.remove();
            switchboard.drop(Drop.BACKLOG);
        }
        early.add(new Early(frame, now + LONGEST_WAIT_NANOS));
    }

    @Override
    public void onFrame(Frame frame, long now) {
        if (frame instanceof Frame.Passed passed) {
            inWorld(passed.world(), fanOut -> fanOut.fromTrunk(passed, now));
        } else if (frame instanceof Frame.PassedTunnel tunnel) {
            inWorld(tunnel.world(), fanOut -> fanOut.fromTrunk(tunnel, now));
        } else {
            switchboard.drop(Drop.UNEXPECTED);
        }
    }

    @Override
    public void onControl(Control control, long now) {
        switchboard.drop(Drop.UNEXPECTED);
    }

    @Override
    void onLocated(long now) {
        dropStale(now);
        for (Early each = early.poll(); each != null; each = early.poll()) {
            super.send(each.frame, 0, now);
        }
    }

    @Override
    void onSent(int wireBytes, DatagramSink.Load load) {
        bytesSent += wireBytes;
    }

    private void inWorld(long id, Consumer<FanOut> action) {
        World world = worlds.withId(id);
        if (world == null) {
            switchboard.drop(Drop.UNKNOWN_PLAYER);
        } else {
            action.accept(world.fanOut());
        }
    }

    private void dropStale(long now) {
        while (!early.isEmpty() && early.getFirst().expiresAt <= now) {
            early.remove();
            switchboard.drop(Drop.NO_PATH);
        }
    }
}
