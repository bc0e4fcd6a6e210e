package io.kith.agent.driver;

import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * The event loops of all the peers in this process: one for a game, and no more than there are cores for a crowd of
 * bots. A loop ends with its last peer.
 */
final class SharedLoops {
    private static final Map<EventLoop, Integer> PEERS = new LinkedHashMap<>();

    private SharedLoops() {}

    static synchronized EventLoop acquire() {
        EventLoop loop = PEERS.size() < Runtime.getRuntime().availableProcessors()
                ? start()
                : Collections.min(PEERS.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
        PEERS.merge(loop, 1, Integer::sum);
        return loop;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A loop cannot wait for itself to stop.
    static synchronized void release(EventLoop loop) {
        if (PEERS.compute(loop, (unused, peers) -> peers == null || peers == 1 ? null : peers - 1) == null) {
            loop.parent().shutdownGracefully(100, 1000, TimeUnit.MILLISECONDS);
        }
    }

    /** Whether this thread is one of the loops, which must never wait for a peer. */
    static synchronized boolean isCurrentThread() {
        return PEERS.keySet().stream().anyMatch(EventLoop::inEventLoop);
    }

    private static EventLoop start() {
        EventLoopGroup group = new MultiThreadIoEventLoopGroup(
                1, new DefaultThreadFactory("kith-agent", true), NioIoHandler.newFactory());
        return group.next();
    }
}
