package relay;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.Limits;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.util.ResourceLeakDetector;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/**
 * The players' sockets and their timetable, on the calling thread. During a trial it never sleeps, since the cost of
 * waking it would fall on the server.
 */
final class Load {
    private static final long LEAD_IN_NANOS = millis(200);
    private static final long QUIET_NANOS = millis(50);
    private static final long PATIENCE_NANOS = seconds(120);

    private final ManualIoEventLoop loop = new ManualIoEventLoop(Thread.currentThread(), EpollIoHandler.newFactory());
    private final Random random = new Random(1);
    private final Histogram delays = new Histogram(3);
    private long readAt;
    private long arrivedAt;

    Load() {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
    }

    /** It asks for no receive offload, so the sender's core pays to cut a segmented send into datagrams. */
    Channel open(Consumer<ByteBuf> reader) {
        ChannelFuture binding = new Bootstrap()
                .group(loop)
                .channelFactory(() -> new EpollDatagramChannel(SocketProtocolFamily.INET))
                .option(ChannelOption.ALLOCATOR, PooledByteBufAllocator.DEFAULT)
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(Limits.DATAGRAM_BYTES).maxMessagesPerRead(16))
                .handler(new ChannelInboundHandlerAdapter() {
                    @Override
                    public void channelRead(ChannelHandlerContext context, Object message) {
                        DatagramPacket packet = (DatagramPacket) message;
                        readAt = System.nanoTime();
                        reader.accept(packet.content());
                        packet.release();
                    }
                })
                .bind(InetAddress.getLoopbackAddress(), 0);
        while (!binding.isDone()) {
            loop.runNow();
        }
        return binding.syncUninterruptibly().channel();
    }

    /** When the datagram in hand was read. */
    long readAt() {
        return readAt;
    }

    /** Counts a copy. {@code stamp} is the first eight bytes of its payload. */
    void arrived(long stamp) {
        arrivedAt = readAt;
        delays.recordValue(readAt - stamp);
    }

    /** Reads the sockets meanwhile, and asks about once in a millisecond. */
    void await(Relay relay, BooleanSupplier condition) {
        long startedAt = System.nanoTime();
        while (!condition.getAsBoolean()) {
            relay.server().requireAlive();
            if (System.nanoTime() - startedAt > PATIENCE_NANOS) {
                throw new IllegalStateException(relay.name() + " has stopped answering");
            }
            loop.run(millis(1));
        }
    }

    Trial run(Relay relay, Traffic traffic, int players, long nanos) {
        relay.arrange(traffic, players);
        Timetable timetable = new Timetable(relay, traffic, players);
        timetable.play(LEAD_IN_NANOS);

        double cpuBefore = relay.server().cpuSeconds();
        delays.reset();
        double seconds = timetable.play(nanos) / 1e9;
        Trial trial = new Trial(
                seconds,
                relay.server().cpuSeconds() - cpuBefore,
                delays.getTotalCount(),
                delays.getTotalCount() / seconds / traffic.copiesPerSecond(players),
                delays.getValueAtPercentile(50) / 1e6,
                delays.getValueAtPercentile(99) / 1e6);

        await(relay, () -> System.nanoTime() - arrivedAt > QUIET_NANOS);
        return trial;
    }

    /** Each source publishes once in a period, at a moment of its own that is drawn at random. */
    private final class Timetable {
        private final Relay relay;
        private final long periodNanos;
        private final long[] dueAt;
        private final List<Integer> sources;
        private final ByteBuffer payload;
        private int next;

        Timetable(Relay relay, Traffic traffic, int players) {
            this.relay = relay;
            this.periodNanos = seconds(1) / traffic.hertz();
            this.sources = IntStream.range(0, players).boxed().collect(Collectors.toList());
            this.payload = ByteBuffer.allocate(traffic.bytes());
            Collections.shuffle(sources, random);
            long now = System.nanoTime();
            this.dueAt = random.longs(players, now, now + periodNanos).toArray();
            Arrays.sort(dueAt);
        }

        /** Returns how long it really took. */
        long play(long nanos) {
            long startedAt = System.nanoTime();
            long now = startedAt;
            for (; now - startedAt < nanos; now = System.nanoTime()) {
                for (int sent = 0; sent < dueAt.length && dueAt[next] <= now; sent++) {
                    relay.publish(
                            sources.get(next),
                            payload.putLong(0, System.nanoTime()).array());
                    dueAt[next] += periodNanos;
                    next = (next + 1) % dueAt.length;
                }
                loop.runNow();
            }
            return now - startedAt;
        }
    }
}
