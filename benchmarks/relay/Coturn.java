package relay;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.unix.SegmentedDatagramPacket;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import measure.Server;

/**
 * coturn at its cheapest: ChannelData over plain UDP, with no credentials, and one pass through it for each copy. A
 * source holds an allocation with a channel to each receiver (RFC 8656). TURN has no fan-out, so the source sends every
 * copy itself.
 */
final class Coturn implements Relay {
    private static final int MAGIC_COOKIE = 0x2112a442;
    private static final int ALLOCATE = 0x0003;
    private static final int CHANNEL_BIND = 0x0009;
    private static final int SUCCESS = 0x0100;
    private static final int CHANNEL_NUMBER = 0x000c;
    private static final int LIFETIME = 0x000d;
    private static final int XOR_PEER_ADDRESS = 0x0012;
    private static final int REQUESTED_TRANSPORT = 0x0019;
    private static final int UDP = 17;
    private static final int FIRST_CHANNEL = 0x4000;
    private static final int CHANNEL_HEADER_BYTES = 4;
    private static final long RETRY_NANOS = 500_000_000;

    private final Load load;
    private final InetSocketAddress address;
    private final Server server;
    private final List<Player> players = new ArrayList<>();
    private long transaction;
    private boolean answered;

    Coturn(Load load) throws IOException {
        this.load = load;
        try (DatagramSocket free = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            address = (InetSocketAddress) free.getLocalSocketAddress();
        }
        Path folder = Server.folder();
        List<String> command = new ArrayList<>(List.of("""
                turnserver -n --listening-ip=127.0.0.1 --relay-ip=127.0.0.1 --relay-threads=1 --no-cli --no-tls \
                --no-dtls --no-tcp --no-tcp-relay --no-rfc5780 --no-auth --allow-loopback-peers --log-file=stdout \
                --permission-lifetime=3600 --channel-lifetime=3600""".split(" ")));
        command.add("--listening-port=" + address.getPort());
        command.add("--pidfile=" + folder.resolve("coturn.pid"));
        command.add("--db=" + folder.resolve("coturn.db"));
        server = Server.start("coturn", Server.Cores.OWN, command, Map.of());
    }

    static String version() {
        try {
            return new ProcessBuilder("turnserver", "--version")
                    .start()
                    .inputReader()
                    .lines()
                    .reduce("", (earlier, last) -> last);
        } catch (IOException missing) {
            throw new IllegalStateException("This benchmark needs turnserver, from the package coturn", missing);
        }
    }

    @Override
    public String name() {
        return "coturn";
    }

    @Override
    public Server server() {
        return server;
    }

    @Override
    public void arrange(Traffic traffic, int count) {
        while (players.size() < count) {
            players.add(new Player());
        }
        for (int source = 0; source < count; source++) {
            players.get(source).route(traffic.receiversOf(source, count));
        }
    }

    /** All the copies go in one segmented send, or the load would saturate before coturn did. */
    @Override
    public void publish(int source, byte[] payload) {
        Player player = players.get(source);
        int each = CHANNEL_HEADER_BYTES + payload.length;
        ByteBuf copies = player.client.alloc().directBuffer(each * player.receivers.size());
        for (int receiver : player.receivers) {
            copies.writeShort(FIRST_CHANNEL + receiver)
                    .writeShort(payload.length)
                    .writeBytes(payload);
        }
        player.client.writeAndFlush(new SegmentedDatagramPacket(copies, each, address), player.client.voidPromise());
    }

    private static ByteBuf attribute(ByteBuf attributes, int type, int length) {
        return attributes.writeShort(type).writeShort(length);
    }

    private final class Player {
        private final Channel client = load.open(this::onAnswer);
        private final Channel peer = load.open(copy -> load.arrived(copy.readLong()));
        private final BitSet bound = new BitSet();
        private List<Integer> receivers = List.of();
        private long askedAt;

        Player() {
            ByteBuf attributes = Unpooled.buffer();
            attribute(attributes, REQUESTED_TRANSPORT, 4).writeInt(UDP << 24);
            attribute(attributes, LIFETIME, 4).writeInt(3600);
            ask(ALLOCATE, attributes);
        }

        void route(List<Integer> newReceivers) {
            receivers = newReceivers;
            receivers.stream().filter(receiver -> !bound.get(receiver)).forEach(this::bind);
        }

        private void bind(int receiver) {
            InetSocketAddress to =
                    (InetSocketAddress) players.get(receiver).peer.localAddress();
            ByteBuf attributes = Unpooled.buffer();
            attribute(attributes, CHANNEL_NUMBER, 4).writeInt((FIRST_CHANNEL + receiver) << 16);
            attribute(attributes, XOR_PEER_ADDRESS, 8)
                    .writeShort(1)
                    .writeShort(to.getPort() ^ (MAGIC_COOKIE >>> 16))
                    .writeInt(ByteBuffer.wrap(to.getAddress().getAddress()).getInt() ^ MAGIC_COOKIE);
            ask(CHANNEL_BIND, attributes);
            bound.set(receiver);
        }

        /** Repeats a STUN request until it succeeds. */
        private void ask(int method, ByteBuf attributes) {
            ByteBuf request = Unpooled.buffer()
                    .writeShort(method)
                    .writeShort(attributes.readableBytes())
                    .writeInt(MAGIC_COOKIE)
                    .writeLong(++transaction)
                    .writeInt(0)
                    .writeBytes(attributes);
            answered = false;
            askedAt = System.nanoTime() - RETRY_NANOS;
            load.await(Coturn.this, () -> {
                if (!answered && System.nanoTime() - askedAt >= RETRY_NANOS) {
                    askedAt = System.nanoTime();
                    client.writeAndFlush(new DatagramPacket(request.copy(), address), client.voidPromise());
                }
                return answered;
            });
        }

        private void onAnswer(ByteBuf answer) {
            answered |= (answer.getShort(0) & 0x0110) == SUCCESS && answer.getLong(8) == transaction;
        }
    }
}
