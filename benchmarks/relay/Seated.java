package relay;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.kith.protocol.Limits;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.link.Buffers;
import io.kith.protocol.link.Connection;
import io.kith.protocol.link.Station;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.Route;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One player of the gateway's. It has keys of its own, and opens every datagram before it counts the copies inside. */
final class Seated implements Connection.Listener {
    private static final SecureRandom RANDOM = new SecureRandom();

    // Shared, as one thread reads all the sockets.
    private static final Buffers BUFFERS = new Buffers();
    private static final byte[] DATAGRAM = new byte[Limits.DATAGRAM_BYTES];

    private final Load load;
    private final InetSocketAddress gateway;
    private final Channel socket;
    private final Station station = new Station(new StandardSuite(), RANDOM, this::send, drop -> {});
    private final Queue<Frame> outgoing = new ArrayDeque<>(1);
    private @Nullable Connection connection;
    private List<Integer> route = List.of();
    private int sequence;

    Seated(Load load, InetSocketAddress gateway) {
        this.load = load;
        this.gateway = gateway;
        this.socket = load.open(this::receive);
        station.setBuffers(BUFFERS);
        station.lendUpdates();
    }

    ByteString publicKey() {
        return station.publicKey();
    }

    void meet(ByteString gatewayKey, ByteString salt) {
        connection = new Connection(station, gatewayKey, salt);
        connection.path().offer(List.of(gateway), System.nanoTime());
    }

    void route(List<Integer> receivers) {
        if (!receivers.equals(route)) {
            route = receivers;
            Route.Builder message = Route.newBuilder().addAllReceivers(receivers);
            connection().tell(Control.newBuilder().setRoute(message).build(), System.nanoTime());
        }
    }

    /** Sends what is due, and returns whether the gateway has acknowledged everything. */
    boolean settle() {
        long now = System.nanoTime();
        if (connection().probeDueAt() <= now) {
            connection().probe(now);
        }
        if (connection().lanes().dueAt() <= now) {
            connection().send(outgoing, now);
        }
        return connection().path().address() != null && connection().lanes().isIdle();
    }

    /** The payload stands for ciphertext, which a gateway cannot tell from any other bytes. */
    void publish(byte[] payload) {
        outgoing.add(new Frame.Own(new SealedUpdate(0, 0, sequence++, 0, UnsafeByteOperations.unsafeWrap(payload))));
        connection().send(outgoing, System.nanoTime());
        outgoing.clear();
    }

    @Override
    public void onFrame(Frame frame, long now) {
        load.arrived(((Frame.Forwarded) frame)
                .update()
                .ciphertext()
                .asReadOnlyByteBuffer()
                .getLong());
    }

    @Override
    public void onControl(Control control, long now) {}

    private void receive(ByteBuf content) {
        int length = content.readableBytes();
        content.readBytes(DATAGRAM, 0, length);
        connection().receive(DATAGRAM, length, gateway, load.readAt(), this);
    }

    private void send(InetSocketAddress to, byte[] datagram, int length, DatagramSink.Load unused) {
        ByteBuf content = socket.alloc().directBuffer(length).writeBytes(datagram, 0, length);
        socket.writeAndFlush(new DatagramPacket(content, to), socket.voidPromise());
    }

    private Connection connection() {
        return Objects.requireNonNull(connection);
    }
}
