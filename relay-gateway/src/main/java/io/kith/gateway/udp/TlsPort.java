package io.kith.gateway.udp;

import com.google.protobuf.ByteString;
import io.kith.gateway.fanout.Gateway;
import io.kith.protocol.link.AddressKind;
import io.kith.protocol.tls.PinnedKeys;
import io.kith.protocol.tls.StreamEnd;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import io.kith.service.settings.SettingException;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;

/**
 * Where players whose UDP is blocked connect. To the gateway each connection is one more address. It has a thread of
 * its own, so that handshakes never hold up datagrams.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failure closes the connection, and the player dials again.
public final class TlsPort implements AutoCloseable {
    /** A connection is a stranger until the gateway answers on it, which it does only for a seat's keys. */
    private static final int MOST_STRANGERS = 1024;

    private static final int MOST_STRANGERS_FROM_ONE_NETWORK = 64;
    private static final int MOST_RECORDS_AS_STRANGER = 128;
    private static final Duration STRANGER_PATIENCE = Duration.ofSeconds(5);

    /** The gateway says something to each seat at least every 22 s. */
    private static final Duration SEAT_PATIENCE = Duration.ofSeconds(60);

    /** Datagrams on their way from one thread to the other, each way. */
    private static final int MOST_IN_TRANSIT = 8192;

    private final GatewayLoop loop;
    private final int mostConnections;
    private final SslContext tls;
    private final ByteString pin;
    private final EventLoopGroup thread =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("kith-gateway-tls"), NioIoHandler.newFactory());
    private final Semaphore inbound = new Semaphore(MOST_IN_TRANSIT);
    private final Semaphore outbound = new Semaphore(MOST_IN_TRANSIT);
    private final long startedAt = System.nanoTime();
    private final Map<InetSocketAddress, Line> lines = new HashMap<>();
    private final Map<ByteString, Integer> strangersByNetwork = new HashMap<>();
    private final Map<Drop, Long> unreportedDrops = new ConcurrentHashMap<>();
    private final InetSocketAddress address;
    private int strangers;
    private long accepted;

    /** Binds the port, or throws {@link SettingException}. {@code capacity} is the gateway's. */
    public TlsPort(GatewayLoop loop, InetSocketAddress local, int capacity)
            throws GeneralSecurityException, SSLException {
        FreshCertificate fresh = FreshCertificate.generate();
        this.loop = loop;
        this.mostConnections = capacity + MOST_STRANGERS;
        this.pin = PinnedKeys.pinOf(fresh.certificate());
        this.tls = SslContextBuilder.forServer(fresh.key(), fresh.certificate())
                .protocols("TLSv1.3")
                .build();
        ChannelFuture binding = new ServerBootstrap()
                .group(thread)
                .channel(NioServerSocketChannel.class)
                .childHandler(new Door())
                .bind(local)
                .awaitUninterruptibly();
        if (!binding.isSuccess()) {
            close();
            throw new SettingException("The gateway cannot listen on TCP " + local + ": "
                    + binding.cause().getMessage());
        }
        this.address = (InetSocketAddress) binding.channel().localAddress();
        thread.scheduleWithFixedDelay(this::closeIdle, 1, 1, TimeUnit.SECONDS);
        loop.every(Duration.ofSeconds(1), (gateway, now) -> reportDrops(gateway));
        loop.sendOverTlsBy(this::send);
    }

    /** With the port that was picked, if 0 was asked for. */
    public InetSocketAddress address() {
        return address;
    }

    public ByteString pin() {
        return pin;
    }

    @Override
    public void close() {
        thread.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private void send(InetSocketAddress standIn, byte[] datagram, int length, DatagramSink.Load load) {
        if (thread.isShuttingDown() || !outbound.tryAcquire()) {
            drop(Drop.BACKLOG);
            return;
        }
        byte[] copy = Arrays.copyOf(datagram, length);
        thread.execute(() -> {
            outbound.release();
            Line line = lines.get(standIn);
            if (line == null) {
                drop(Drop.NO_PATH);
            } else {
                line.send(copy);
            }
        });
    }

    private void closeIdle() {
        for (Line line : List.copyOf(lines.values())) {
            if (now() >= line.closeAt) {
                line.channel.close();
            }
        }
    }

    /** Only counts, or a stranger could queue a task on the gateway's thread with each record. */
    private void drop(Drop reason) {
        unreportedDrops.merge(reason, 1L, Long::sum);
    }

    private void reportDrops(Gateway gateway) {
        for (Drop reason : Drop.values()) {
            gateway.drop(reason, Objects.requireNonNullElse(unreportedDrops.remove(reason), 0L));
        }
    }

    /** An IPv4 address, or the /64 of an IPv6 one, since any host may use all of that. */
    static ByteString networkOf(InetAddress address) {
        byte[] bytes = address.getAddress();
        return ByteString.copyFrom(bytes, 0, Math.min(bytes.length, Long.BYTES));
    }

    private long now() {
        return System.nanoTime() - startedAt;
    }

    private final class Door extends ChannelInitializer<SocketChannel> {
        @Override
        protected void initChannel(SocketChannel channel) {
            ByteString from = networkOf(channel.remoteAddress().getAddress());
            if (lines.size() >= mostConnections
                    || strangers >= MOST_STRANGERS
                    || strangersByNetwork.getOrDefault(from, 0) >= MOST_STRANGERS_FROM_ONE_NETWORK) {
                drop(Drop.RATE_LIMITED);
                channel.close();
                return;
            }
            Line line = new Line(channel, from);
            lines.put(line.standIn, line);
            strangers++;
            strangersByNetwork.merge(from, 1, Integer::sum);
            channel.closeFuture().addListener(closed -> {
                line.stopBeingStranger();
                lines.remove(line.standIn);
            });
            channel.pipeline()
                    .addLast(tls.newHandler(channel.alloc()))
                    .addLast(new LengthFieldBasedFrameDecoder(StreamEnd.MAX_RECORD_BYTES, 0, StreamEnd.LENGTH_BYTES))
                    .addLast(line);
        }
    }

    private final class Line extends SimpleChannelInboundHandler<ByteBuf> {
        final InetSocketAddress standIn = AddressKind.tls(accepted++);
        final SocketChannel channel;
        final ByteString from;
        final StreamEnd stream = new StreamEnd(this::write);
        boolean stranger = true;
        int recordsAsStranger;
        long closeAt = now() + STRANGER_PATIENCE.toNanos();

        Line(SocketChannel channel, ByteString from) {
            this.channel = channel;
            this.from = from;
        }

        void send(byte[] datagram) {
            stopBeingStranger();
            closeAt = now() + SEAT_PATIENCE.toNanos();
            if (!stream.send(datagram, datagram.length, now())) {
                drop(Drop.BACKLOG);
            }
        }

        void stopBeingStranger() {
            if (stranger) {
                stranger = false;
                strangers--;
                strangersByNetwork.computeIfPresent(from, (unused, count) -> count == 1 ? null : count - 1);
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf record) {
            if (stranger && ++recordsAsStranger > MOST_RECORDS_AS_STRANGER) {
                drop(Drop.RATE_LIMITED);
                context.close();
            } else if (!stream.receive(ByteBufUtil.getBytes(record), now(), this::pass)) {
                drop(Drop.BACKLOG);
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }

        /** A player who sends receipts and reads nothing is not buffered for. */
        private void write(byte[] record) {
            if (channel.isWritable()) {
                channel.writeAndFlush(Unpooled.wrappedBuffer(record));
            } else {
                channel.close();
            }
        }

        private void pass(byte[] datagram) {
            if (inbound.tryAcquire()) {
                loop.tell((gateway, now) -> {
                    inbound.release();
                    gateway.receive(datagram, datagram.length, standIn, now);
                });
            } else {
                drop(Drop.BACKLOG);
            }
        }
    }
}
