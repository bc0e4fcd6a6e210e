package io.kith.agent.driver;

import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.tls.PinnedKeys;
import io.kith.protocol.tls.StreamEnd;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** One TLS connection to a gateway. It tries all of the gateway's addresses at once, and keeps the first that works. */
@SuppressWarnings("FutureReturnValueIgnored") // A connection that fails goes silent, and the agent dials another.
final class TlsLine {
    private static final int MOST_ADDRESSES = 4;

    private final InetSocketAddress standIn;
    private final EventLoop loop;
    private final Owner owner;
    private final List<Channel> attempts = new ArrayList<>();
    private @Nullable StreamEnd stream;
    private boolean closed;

    /** The latest datagram from before the handshake ended, which is a challenge. */
    private byte @Nullable [] first;

    interface Owner extends UdpSocket.Reader {
        long now();

        void onStale();

        void onBroken();
    }

    TlsLine(InetSocketAddress standIn, EventLoop loop, Owner owner) {
        this.standIn = standIn;
        this.loop = loop;
        this.owner = owner;
    }

    /** Call off the loop: the first TLS context of a process takes long to make. */
    void connect(ServiceAddress target, List<InetSocketAddress> addresses) {
        SslContext tls = context(target);
        if (!loop.isShuttingDown()) {
            loop.execute(() -> addresses.stream().limit(MOST_ADDRESSES).forEach(address -> attempt(tls, address)));
        }
    }

    void send(byte[] datagram, int length) {
        if (stream == null) {
            first = Arrays.copyOf(datagram, length);
        } else if (!stream.send(datagram, length, owner.now())) {
            owner.onStale();
        }
    }

    void close() {
        closed = true;
        attempts.forEach(Channel::close);
    }

    private static SslContext context(ServiceAddress target) {
        try {
            return SslContextBuilder.forClient()
                    .protocols("TLSv1.3")
                    .trustManager(new PinnedKeys(target.getPinsList()))
                    .build();
        } catch (SSLException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void attempt(SslContext tls, InetSocketAddress address) {
        if (closed) {
            return;
        }
        attempts.add(new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline()
                                .addLast(tls.newHandler(channel.alloc(), address.getHostString(), address.getPort()))
                                .addLast(new LengthFieldBasedFrameDecoder(
                                        StreamEnd.MAX_RECORD_BYTES, 0, StreamEnd.LENGTH_BYTES))
                                .addLast(new Inbound());
                    }
                })
                .connect(address)
                .channel());
    }

    private final class Inbound extends SimpleChannelInboundHandler<ByteBuf> {
        private @Nullable StreamEnd own;

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof SslHandshakeCompletionEvent handshake && handshake.isSuccess() && stream == null) {
                own = new StreamEnd(record -> context.writeAndFlush(Unpooled.wrappedBuffer(record)));
                stream = own;
                attempts.stream()
                        .filter(other -> !other.equals(context.channel()))
                        .forEach(Channel::close);
                if (first != null) {
                    send(first, first.length);
                }
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf record) {
            if (own != null
                    && !own.receive(
                            ByteBufUtil.getBytes(record),
                            owner.now(),
                            datagram -> owner.read(standIn, datagram, datagram.length))) {
                owner.onStale();
            }
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            owner.drained();
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            if (own != null && !closed) {
                owner.onBroken();
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            context.close();
        }
    }
}
