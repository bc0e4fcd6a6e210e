package io.kith.tracker.loop;

import io.grpc.netty.NettyServerBuilder;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.grpc.server.ServerBuilderCustomizer;
import org.springframework.stereotype.Component;

/**
 * The threads of the gRPC server and of the core. With one processor they are the same thread, since handing a message
 * from one to the other would cost about as much as handling it.
 */
@Component
final class Threads implements ServerBuilderCustomizer<NettyServerBuilder>, AutoCloseable {
    private final boolean epoll = Epoll.isAvailable();
    private final int processors = Runtime.getRuntime().availableProcessors();
    private final EventLoopGroup network = new MultiThreadIoEventLoopGroup(
            processors,
            new DefaultThreadFactory("tracker-network"),
            epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    private final EventExecutor core =
            processors == 1 ? network.next() : new DefaultEventExecutor(new DefaultThreadFactory("tracker-core"));

    EventExecutor core() {
        return core;
    }

    @Override
    public void customize(NettyServerBuilder server) {
        server.bossEventLoopGroup(network)
                .workerEventLoopGroup(network)
                .channelType(epoll ? EpollServerSocketChannel.class : NioServerSocketChannel.class);
    }

    @Override
    public void close() {
        core.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
        network.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
