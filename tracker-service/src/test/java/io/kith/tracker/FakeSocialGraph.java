package io.kith.tracker;

import io.grpc.BindableService;
import io.grpc.Server;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.Circle;
import io.kith.protocol.rpc.CircleQuery;
import io.kith.protocol.rpc.Circles;
import io.kith.protocol.rpc.CirclesRequest;
import io.kith.protocol.rpc.SocialGraphForServicesGrpc;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A social graph on a loopback port, in which nobody has friends. */
final class FakeSocialGraph extends SocialGraphForServicesGrpc.SocialGraphForServicesImplBase {
    final Map<String, String> blocks = new ConcurrentHashMap<>();
    private final Server server;

    FakeSocialGraph(BindableService... besides) {
        try {
            server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                    .addService(this)
                    .addServices(
                            Stream.of(besides).map(BindableService::bindService).toList())
                    .build()
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String target() {
        return "127.0.0.1:" + server.getPort();
    }

    @Override
    public void getCircles(CirclesRequest request, StreamObserver<Circles> caller) {
        Circles.Builder answer = Circles.newBuilder();
        for (CircleQuery query : request.getQueriesList()) {
            String blocked = blocks.get(query.getPlayer());
            answer.addCircles(
                    blocked == null
                            ? Circle.newBuilder()
                            : Circle.newBuilder().setVersion(1).addBlocked(blocked));
        }
        caller.onNext(answer.build());
        caller.onCompleted();
    }
}
