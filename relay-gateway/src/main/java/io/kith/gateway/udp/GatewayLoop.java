package io.kith.gateway.udp;

import io.kith.gateway.fanout.Gateway;
import io.kith.protocol.Limits;
import io.kith.protocol.link.AddressKind;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import io.kith.service.settings.SettingException;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.nio.channels.UnsupportedAddressTypeException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a {@link Gateway} on one UDP socket and one thread, with native epoll where there is one and NIO elsewhere. */
public final class GatewayLoop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GatewayLoop.class);

    /** The kernel may grant less: see {@code net.core.rmem_max} and {@code wmem_max}. */
    private static final int SOCKET_BUFFER_BYTES = 4 << 20;

    private static final int READS_BETWEEN_DEADLINES = 64;

    private final long startedAt = System.nanoTime();
    private final EventLoopGroup thread;
    private final Channel channel;
    private final UdpSink sink;
    private final Gateway gateway;
    private volatile DatagramSink overTls = (to, datagram, length, load) -> {};
    private @Nullable Future<?> timer;
    private long timerAt = Nanos.NEVER;

    /** Binds the socket, or throws {@link SettingException}. */
    public GatewayLoop(InetSocketAddress address, int capacity) {
        boolean epoll = Epoll.isAvailable();
        thread = new MultiThreadIoEventLoopGroup(
                1,
                new DefaultThreadFactory("kith-gateway"),
                epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
        ChannelFuture binding = new Bootstrap()
                .group(thread)
                .channel(epoll ? EpollDatagramChannel.class : NioDatagramChannel.class)
                .option(ChannelOption.AUTO_READ, false)
                .option(ChannelOption.ALLOCATOR, PooledByteBufAllocator.DEFAULT)
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(Reader.BUFFER_BYTES).maxMessagesPerRead(READS_BETWEEN_DEADLINES))
                .option(ChannelOption.SO_RCVBUF, SOCKET_BUFFER_BYTES)
                .option(ChannelOption.SO_SNDBUF, SOCKET_BUFFER_BYTES)
                .option(ChannelOption.WRITE_BUFFER_WATER_MARK, new WriteBufferWaterMark(1 << 20, 2 << 20))
                .handler(new Reader())
                .bind(address)
                .awaitUninterruptibly();
        if (!binding.isSuccess()) {
            stopThread();
            throw new SettingException("The gateway cannot listen on UDP " + address + ": "
                    + binding.cause().getMessage());
        }
        channel = binding.channel();
        sink = new UdpSink(
                channel, epoll && EpollDatagramChannel.isSegmentedDatagramPacketSupported(), this::overflowed);
        gateway = new Gateway(BoringSsl.suite(), new SecureRandom(), this::send, capacity);
        tell((unused, now) -> channel.config().setAutoRead(true));
        LoadGauge load = new LoadGauge(ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime);
        every(LoadGauge.PERIOD, (unused, now) -> gateway.setLoad(load.read(now)));
        LOG.info("Listening on UDP {} with {}", address(), epoll ? "epoll" : "NIO");
    }

    /** With the port that was picked, if 0 was asked for. */
    public InetSocketAddress address() {
        return (InetSocketAddress) channel.localAddress();
    }

    public boolean isOpen() {
        return channel.isActive();
    }

    /** Runs an action on the gateway's thread, with the time. Does nothing once the loop is closed. */
    public void tell(ObjLongConsumer<Gateway> action) {
        try {
            thread.execute(() -> run(action));
        } catch (RejectedExecutionException closed) {
            LOG.debug("An action came after the gateway had stopped", closed);
        }
    }

    /** Repeats an action on the gateway's thread until the loop is closed. */
    @SuppressWarnings("FutureReturnValueIgnored") // `run` logs a failure.
    public void every(Duration period, ObjLongConsumer<Gateway> action) {
        thread.scheduleWithFixedDelay(() -> run(action), 0, period.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Waits for an answer from the gateway's thread, so it must be called from another. */
    public <T> T ask(Function<Gateway, T> question) {
        return CompletableFuture.supplyAsync(() -> question.apply(gateway), thread)
                .join();
    }

    @Override
    public void close() {
        channel.close().awaitUninterruptibly();
        stopThread();
    }

    void sendOverTlsBy(DatagramSink port) {
        overTls = port;
    }

    private void send(InetSocketAddress to, byte[] datagram, int length, DatagramSink.Load load) {
        (AddressKind.isTls(to) ? overTls : sink).send(to, datagram, length, load);
    }

    private void stopThread() {
        thread.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private void run(ObjLongConsumer<Gateway> action) {
        try {
            action.accept(gateway, now());
        } catch (RuntimeException e) {
            LOG.error("The gateway failed at a task", e);
        }
        finishTurn();
    }

    /** Sends what was written, and makes sure that the timer rings by the next deadline. */
    private void finishTurn() {
        sink.flush();
        long dueAt = gateway.nextDueAt();
        if (dueAt < timerAt && !thread.isShuttingDown()) {
            if (timer != null) {
                timer.cancel(false);
            }
            timerAt = dueAt;
            timer = thread.schedule(this::ring, dueAt - now(), TimeUnit.NANOSECONDS);
        }
    }

    private void ring() {
        timer = null;
        timerAt = Nanos.NEVER;
        run(Gateway::advance);
    }

    private void overflowed() {
        gateway.drop(Drop.BACKLOG);
    }

    private long now() {
        return System.nanoTime() - startedAt;
    }

    private final class Reader extends SimpleChannelInboundHandler<DatagramPacket> {
        /** The kernel cuts a longer datagram to this, which is still seen to be too long. */
        static final int BUFFER_BYTES = Limits.DATAGRAM_BYTES + 1;

        private final byte[] datagram = new byte[BUFFER_BYTES];

        @Override
        protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
            int length = Math.min(BUFFER_BYTES, packet.content().readableBytes());
            packet.content().readBytes(datagram, 0, length);
            if (AddressKind.isTls(packet.sender())) {
                gateway.drop(Drop.UNEXPECTED);
            } else {
                gateway.receive(datagram, length, packet.sender(), now());
            }
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            finishTurn();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            if (cause instanceof IOException || cause instanceof UnsupportedAddressTypeException) {
                // The system has no route to one address. That is the player's trouble, and must not fill the log.
                gateway.drop(Drop.NO_PATH);
            } else {
                LOG.error("The gateway failed at a datagram", cause);
            }
        }
    }
}
