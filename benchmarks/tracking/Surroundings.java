package tracking;

import com.google.protobuf.ByteString;
import io.grpc.ManagedChannel;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.Admit;
import io.kith.protocol.rpc.Circles;
import io.kith.protocol.rpc.CirclesRequest;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.GatewayStatus;
import io.kith.protocol.rpc.GatewaysGrpc;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.rpc.SocialGraphForServicesGrpc;
import io.kith.protocol.rpc.ToGateway;
import io.kith.tracker.TrackerApplication;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import measure.Deployment;
import measure.Server;

/** Stands where a gateway and the social graph would: it seats and locates everyone, and knows of no blocks. */
public final class Surroundings {
    private static final int STATUS_MILLIS = 200;

    private final Deployment deployment;
    private final io.grpc.Server socialGraph;

    public Surroundings(Deployment deployment) throws IOException {
        this.deployment = deployment;
        socialGraph = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .addService(new NoBlocks())
                .directExecutor()
                .build()
                .start();
    }

    public Server startTracker(Server.Cores cores, String... options) throws IOException {
        Map<String, Object> settings = Map.of(
                "kith.social-graph.target",
                "127.0.0.1:" + socialGraph.getPort(),
                "kith.social-graph.tls",
                false,
                "kith.social-graph.pins",
                "");
        Server tracker = deployment.start(TrackerApplication.SERVICE, cores, settings, options);
        deployment.loop.execute(Seats::new);
        return tracker;
    }

    private static final class NoBlocks extends SocialGraphForServicesGrpc.SocialGraphForServicesImplBase {
        @Override
        public void getCircles(CirclesRequest request, StreamObserver<Circles> answer) {
            Circles.Builder circles = Circles.newBuilder();
            request.getQueriesList()
                    .forEach(query -> circles.addCirclesBuilder().setUnchanged(query.hasKnownVersion()));
            answer.onNext(circles.build());
            answer.onCompleted();
        }
    }

    private final class Seats implements StreamObserver<ToGateway> {
        /** From the block that is set aside for documentation. Nothing is ever sent there. */
        private static final Endpoint.Builder NOWHERE = Endpoint.newBuilder().setIp(ByteString.fromHex("c0000201"));

        private final ManagedChannel connection = deployment.connect(TrackerApplication.SERVICE);
        private final StreamObserver<FromGateway> toTracker = GatewaysGrpc.newStub(connection)
                .withWaitForReady()
                .withInterceptors(deployment.asService())
                .serve(this);
        private int seated;

        Seats() {
            FromGateway status = FromGateway.newBuilder()
                    .setStatus(GatewayStatus.newBuilder().setRoom(Limits.WORLD_PLAYERS))
                    .build();
            toTracker.onNext(status.toBuilder()
                    .setRegistration(Registration.newBuilder()
                            .setPublicKey(Walker.randomBytes(32))
                            .addAddresses(NOWHERE.setPort(1))
                            .setStatusIntervalMillis(STATUS_MILLIS))
                    .build());
            deployment.loop.scheduleAtFixedRate(
                    () -> toTracker.onNext(status), 0, STATUS_MILLIS, TimeUnit.MILLISECONDS);
        }

        @Override
        public void onNext(ToGateway message) {
            FromGateway.Builder reply = FromGateway.newBuilder();
            for (Admit admit : message.getAdmitsList()) {
                reply.addAdmittedBuilder().setSeat(admit.getSeat()).setSalt(Walker.randomBytes(16));
                reply.addLocatedBuilder()
                        .setSeat(admit.getSeat())
                        .setAddress(NOWHERE.setPort(1024 + seated++ % 60_000));
            }
            if (reply.getAdmittedCount() > 0) {
                toTracker.onNext(reply.build());
            }
        }

        @Override
        public void onError(Throwable failure) {
            System.err.println("The gateway's stream has ended: " + failure);
        }

        @Override
        public void onCompleted() {}
    }
}
