package io.kith.tracker;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.Admit;
import io.kith.protocol.rpc.Admitted;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.GatewayStatus;
import io.kith.protocol.rpc.GatewaysGrpc;
import io.kith.protocol.rpc.Located;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.rpc.ToGateway;
import io.kith.service.testing.TestService;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A gateway's side of a real gRPC stream. It finds every player at {@link #SEEN_AT}. */
final class RemoteGateway implements StreamObserver<ToGateway>, AutoCloseable {
    static final Endpoint SEEN_AT = Endpoint.newBuilder()
            .setIp(ByteString.copyFrom(new byte[] {127, 0, 0, 1}))
            .setPort(4242)
            .build();

    final ByteString key = ByteString.copyFromUtf8(UUID.randomUUID().toString()).substring(0, 32);
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final StreamObserver<FromGateway> stream;
    private final Future<?> reports;

    RemoteGateway(TestService tracker) {
        stream = GatewaysGrpc.newStub(tracker.grpc(TestService.NOTARY.serviceCredential()))
                .serve(this);
        FromGateway status = FromGateway.newBuilder()
                .setStatus(GatewayStatus.newBuilder().setRoom(1000))
                .build();
        stream.onNext(status.toBuilder()
                .setRegistration(Registration.newBuilder().setPublicKey(key))
                .build());
        reports = thread.scheduleWithFixedDelay(() -> stream.onNext(status), 500, 500, TimeUnit.MILLISECONDS);
    }

    @Override
    public void onNext(ToGateway message) {
        FromGateway.Builder answer = FromGateway.newBuilder();
        for (Admit admit : message.getAdmitsList()) {
            answer.addAdmitted(Admitted.newBuilder().setSeat(admit.getSeat()).setSalt(key.substring(16)));
            answer.addLocated(Located.newBuilder().setSeat(admit.getSeat()).setAddress(SEEN_AT));
        }
        thread.execute(() -> stream.onNext(answer.build()));
    }

    @Override
    public void onError(Throwable failure) {}

    @Override
    public void onCompleted() {}

    @Override
    public void close() {
        reports.cancel(false);
        thread.execute(() -> stream.onError(Status.CANCELLED.asException()));
        thread.shutdown();
    }
}
