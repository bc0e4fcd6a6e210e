package io.kith.tracker.streams;

import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.GatewaysGrpc;
import io.kith.protocol.rpc.ToGateway;
import io.kith.tracker.core.GatewayLink;
import io.kith.tracker.loop.CoreLoop;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.grpc.server.service.GrpcService;

/** Joins gateways' streams to the core. Every gateway holds one to every replica, so none is passed on. */
@GrpcService
class GatewaysRpc extends GatewaysGrpc.GatewaysImplBase {
    /** Room for all that a new stream is told of a full world. */
    private static final int BACKLOG_BYTES = 128 << 20;

    private static final int READ_AHEAD = 256;
    private static final Status STOPPING = Status.UNAVAILABLE.withDescription("This tracker is shutting down");

    private final CoreLoop loop;
    private final Set<GatewayStream> open = ConcurrentHashMap.newKeySet();
    private volatile boolean stopping;

    GatewaysRpc(CoreLoop loop) {
        this.loop = loop;
    }

    @Override
    public StreamObserver<FromGateway> serve(StreamObserver<ToGateway> answers) {
        GatewayStream stream = new GatewayStream((ServerCallStreamObserver<ToGateway>) answers);
        open.add(stream);
        if (stopping) {
            stream.end(STOPPING);
        }
        return stream;
    }

    /** Runs after the worlds are handed over, so no player is moved because of it. */
    @EventListener(ContextClosedEvent.class)
    void stop() {
        stopping = true;
        open.forEach(stream -> stream.end(STOPPING));
    }

    private final class GatewayStream implements StreamObserver<FromGateway>, GatewayLink {
        private final ServerCallStreamObserver<ToGateway> call;
        private final Outlet<ToGateway> outlet;

        GatewayStream(ServerCallStreamObserver<ToGateway> call) {
            this.call = call;
            outlet = new Outlet<>(call, BACKLOG_BYTES, () -> end(Ending.TOO_SLOW.status()));
            call.setOnReadyHandler(outlet::drain);
            call.setOnCancelHandler(this::onCompleted);
            call.disableAutoRequest();
            call.request(READ_AHEAD);
        }

        @Override
        public void send(ToGateway message) {
            outlet.send(message);
        }

        @Override
        public void onNext(FromGateway message) {
            loop.run((core, now) -> {
                if (open.contains(this)) {
                    call.request(1);
                    core.fromGateway(this, message, now);
                }
            });
        }

        @Override
        public void onError(Throwable failure) {
            onCompleted();
        }

        @Override
        public void onCompleted() {
            end(Status.OK);
        }

        void end(Status status) {
            loop.run((core, now) -> {
                open.remove(this);
                outlet.close(status, new Metadata());
                core.gatewayDisconnected(this, now);
            });
        }
    }
}
