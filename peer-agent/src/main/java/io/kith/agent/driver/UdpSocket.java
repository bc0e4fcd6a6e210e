package io.kith.agent.driver;

import io.kith.protocol.Limits;
import io.kith.protocol.wire.DatagramSink;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** The agent's one UDP socket. It opens with the first datagram: on loopback alone if that is where the gateway is. */
final class UdpSocket implements DatagramSink {
    /** Holds a crowd's updates through a pause of the JVM. */
    private static final int RECEIVE_BUFFER_BYTES = 1 << 20;

    private final EventLoop loop;
    private final Reader reader;

    /** One byte more than the limit, so that a datagram past it is seen to be. */
    private final byte[] received = new byte[Limits.DATAGRAM_BYTES + 1];

    private @Nullable Channel channel;

    interface Reader {
        void read(InetSocketAddress from, byte[] datagram, int length);

        /** Nothing more is waiting. */
        void drained();
    }

    UdpSocket(EventLoop loop, Reader reader) {
        this.loop = loop;
        this.reader = reader;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A datagram that cannot be sent is lost, like any other.
    public void send(InetSocketAddress to, byte[] datagram, int length, Load load) {
        if (channel == null) {
            channel = open(to.getAddress().isLoopbackAddress()
                            ? new InetSocketAddress(to.getAddress(), 0)
                            : new InetSocketAddress(0))
                    .channel();
        }
        if (channel.isActive() && channel.isWritable()) {
            channel.writeAndFlush(
                    new DatagramPacket(channel.alloc().directBuffer(length).writeBytes(datagram, 0, length), to));
        }
    }

    /** Opens it at this address instead, and returns the one that it got. Call on the loop, before any send. */
    InetSocketAddress bind(InetSocketAddress local) throws IOException {
        ChannelFuture binding = open(local);
        channel = binding.channel();
        if (!binding.isSuccess()) {
            throw new IOException(String.valueOf(binding.cause().getMessage()), binding.cause());
        }
        return (InetSocketAddress) channel.localAddress();
    }

    /** Null until it is open. */
    @Nullable
    InetSocketAddress address() {
        return channel == null ? null : (InetSocketAddress) channel.localAddress();
    }

    /** On its own loop, a channel registers and binds at once. */
    private ChannelFuture open(InetSocketAddress local) {
        Channel opened = new Bootstrap()
                .group(loop)
                .channel(NioDatagramChannel.class)
                .option(ChannelOption.SO_RCVBUF, RECEIVE_BUFFER_BYTES)
                .option(ChannelOption.RECVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(received.length))
                .handler(new Inbound())
                .register()
                .channel();
        return opened.bind(local);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // There is nothing to do about a failure to close.
    void close() {
        if (channel != null) {
            channel.close();
        }
    }

    private final class Inbound extends SimpleChannelInboundHandler<DatagramPacket> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
            int length = Math.min(packet.content().readableBytes(), received.length);
            packet.content().readBytes(received, 0, length);
            reader.read(packet.sender(), received, length);
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            reader.drained();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            // A network that has gone away is noticed by its silence.
            if (!(cause instanceof IOException)) {
                context.fireExceptionCaught(cause);
            }
        }
    }
}
