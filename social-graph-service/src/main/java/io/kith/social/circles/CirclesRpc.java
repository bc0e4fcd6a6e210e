package io.kith.social.circles;

import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.Circles;
import io.kith.protocol.rpc.CirclesRequest;
import io.kith.protocol.rpc.SocialGraphForServicesGrpc;
import io.kith.service.grpc.Arguments;
import org.springframework.grpc.server.service.GrpcService;

@GrpcService
class CirclesRpc extends SocialGraphForServicesGrpc.SocialGraphForServicesImplBase {
    private static final int MOST_QUERIES = 256;

    private final CircleReader circles;

    CirclesRpc(CircleReader circles) {
        this.circles = circles;
    }

    @Override
    public void getCircles(CirclesRequest request, StreamObserver<Circles> answer) {
        Arguments.requireAtMost(MOST_QUERIES, request.getQueriesCount(), "queries");
        request.getQueriesList().forEach(query -> Arguments.requireId("player", query.getPlayer()));
        answer.onNext(circles.read(request.getQueriesList()));
        answer.onCompleted();
    }
}
