package io.kith.social.closeness;

import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.Closenesses;
import io.kith.protocol.rpc.SocialGraphGrpc;
import io.kith.service.grpc.Caller;
import org.springframework.grpc.server.service.GrpcService;

@GrpcService
class ClosenessRpc extends SocialGraphGrpc.SocialGraphImplBase {
    private final Overlaps overlaps;

    ClosenessRpc(Overlaps overlaps) {
        this.overlaps = overlaps;
    }

    @Override
    public void getCloseness(Acquaintances request, StreamObserver<Closenesses> answer) {
        Caller caller = Caller.current();
        Closenesses.Builder values = Closenesses.newBuilder();
        for (Overlap overlap : overlaps.between(caller.claims().getPlayer(), caller.introducedTo(request))) {
            values.addCloseness((float) overlap.closenessShown());
        }
        answer.onNext(values.build());
        answer.onCompleted();
    }
}
