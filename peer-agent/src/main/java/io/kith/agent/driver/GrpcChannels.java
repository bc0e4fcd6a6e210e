package io.kith.agent.driver;

import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.NettyChannelBuilder;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.tls.PinnedKeys;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioSocketChannel;

/** Opens gRPC channels on the agent's own event loop, so that it needs no more threads. */
final class GrpcChannels {
    private GrpcChannels() {}

    static ManagedChannel open(ServiceAddress address, EventLoop loop) {
        return NettyChannelBuilder.forTarget("dns:///" + address.getTarget(), credentials(address))
                .eventLoopGroup(loop)
                .channelType(NioSocketChannel.class)
                .directExecutor()
                .disableRetry()
                .disableServiceConfigLookUp()
                // A fixed window: tuning it would add a ping to every message.
                .flowControlWindow(NettyChannelBuilder.DEFAULT_FLOW_CONTROL_WINDOW)
                .build();
    }

    private static ChannelCredentials credentials(ServiceAddress address) {
        if (!address.getTls()) {
            return InsecureChannelCredentials.create();
        }
        return address.getPinsCount() == 0
                ? TlsChannelCredentials.create()
                : TlsChannelCredentials.newBuilder()
                        .trustManager(new PinnedKeys(address.getPinsList()))
                        .build();
    }
}
