package relay;

import io.grpc.Server;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.GatewayUsage;
import io.kith.protocol.rpc.GatewaysGrpc;
import io.kith.protocol.rpc.LedgerForServicesGrpc;
import io.kith.protocol.rpc.Submitted;
import io.kith.protocol.rpc.ToGateway;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Stands where the tracker and the ledger would, on a real gRPC port, and says what a tracker would say. */
final class Services {
    /** All that the gateway has said but its status. */
    final Queue<FromGateway> reports = new ConcurrentLinkedQueue<>();

    private final Server server;
    private @Nullable StreamObserver<ToGateway> toGateway;

    Services() throws IOException {
        server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .addService(new Tracker())
                .addService(new Ledger())
                .directExecutor()
                .build()
                .start();
    }

    String target() {
        return "127.0.0.1:" + server.getPort();
    }

    synchronized void tell(ToGateway.Builder message) {
        if (toGateway != null) {
            toGateway.onNext(message.build());
        }
    }

    private final class Tracker extends GatewaysGrpc.GatewaysImplBase implements StreamObserver<FromGateway> {
        private int statuses;

        @Override
        public StreamObserver<FromGateway> serve(StreamObserver<ToGateway> answers) {
            synchronized (Services.this) {
                toGateway = answers;
            }
            return this;
        }

        @Override
        public void onNext(FromGateway message) {
            if (message.hasRegistration() || !message.hasStatus()) {
                reports.add(message);
            }
            // A gateway gives up on a tracker that is silent for long.
            if (message.hasStatus() && statuses++ % 5 == 0) {
                tell(ToGateway.newBuilder());
            }
        }

        @Override
        public void onError(Throwable failure) {}

        @Override
        public void onCompleted() {}
    }

    private static final class Ledger extends LedgerForServicesGrpc.LedgerForServicesImplBase {
        @Override
        public void reportGatewayUsage(GatewayUsage report, StreamObserver<Submitted> answer) {
            answer.onNext(Submitted.getDefaultInstance());
            answer.onCompleted();
        }
    }
}
