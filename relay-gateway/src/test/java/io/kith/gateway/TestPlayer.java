package io.kith.gateway;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.link.Connection;
import io.kith.protocol.link.Station;
import io.kith.protocol.rpc.Admit;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.Route;
import io.kith.protocol.rpc.Seat;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.random.RandomGenerator;

/** The least of an agent: one connection to each gateway that it knows, and a record of what came. */
public final class TestPlayer implements Connection.Listener {
    public final int member;
    public final String name;
    public final List<Frame.Forwarded> updates = new ArrayList<>();
    public final List<Frame.Tunnel> tunnels = new ArrayList<>();
    public final List<Control> controls = new ArrayList<>();
    public final List<Long> arrivals = new ArrayList<>();

    private final Station station;
    private final List<Connection> connections = new ArrayList<>();
    private Connection current;
    private int sequence;

    public TestPlayer(int member, String name, RandomGenerator random, DatagramSink sink) {
        this.member = member;
        this.name = name;
        this.station = new Station(new StandardSuite(), random, sink, drop -> {});
    }

    public Admit admit(String world) {
        return Admit.newBuilder()
                .setSeat(Seat.newBuilder().setWorld(world).setMember(member))
                .setPlayer(name)
                .setPublicKey(station.publicKey())
                .build();
    }

    /** Challenges a gateway. The first that it meets is the one that it sends by. */
    public Connection meet(ByteString gatewayKey, ByteString salt, InetSocketAddress address, long now) {
        Connection connection = new Connection(station, gatewayKey, salt);
        connections.add(connection);
        current = current == null ? connection : current;
        connection.path().offer(List.of(address), now);
        connection.probe(now);
        return connection;
    }

    public Connection connection() {
        return current;
    }

    public void sendBy(Connection connection) {
        current = connection;
    }

    public void route(int channel, List<Integer> receivers, long now) {
        route(Route.newBuilder().setChannel(channel).addAllReceivers(receivers), now);
    }

    public void route(Route.Builder route, long now) {
        current.tell(Control.newBuilder().setRoute(route).build(), now);
        send(now);
    }

    public SealedUpdate publish(int channel, int bytes, long now) {
        byte[] payload = new byte[bytes];
        Arrays.fill(payload, (byte) sequence);
        SealedUpdate update = new SealedUpdate(channel, 7, sequence++, 0, ByteString.copyFrom(payload));
        send(now, new Frame.Own(update));
        return update;
    }

    public void send(long now, Frame... frames) {
        Queue<Frame> queue = new ArrayDeque<>(List.of(frames));
        boolean sent = true;
        while (sent) {
            sent = current.send(queue, now);
        }
    }

    public void receive(byte[] datagram, InetSocketAddress from, long now) {
        for (Connection connection : connections) {
            if (connection.id() == Datagram.connectionId(datagram)) {
                connection.receive(datagram, datagram.length, from, now, this);
            }
        }
    }

    public void advance(long now) {
        for (Connection connection : connections) {
            if (connection.probeDueAt() <= now) {
                connection.probe(now);
            }
            if (connection.lanes().dueAt() <= now) {
                connection.send(new ArrayDeque<>(), now);
            }
        }
    }

    /** The sequence numbers that came from a source, in order of arrival. */
    public List<Integer> heardFrom(TestPlayer source) {
        return updates.stream()
                .filter(copy -> copy.source() == source.member)
                .map(copy -> copy.update().sequence())
                .toList();
    }

    @Override
    public void onFrame(Frame frame, long now) {
        arrivals.add(now);
        if (frame instanceof Frame.Tunnel tunnel) {
            tunnels.add(tunnel);
        } else {
            updates.add((Frame.Forwarded) frame);
        }
    }

    @Override
    public void onControl(Control control, long now) {
        controls.add(control);
    }
}
