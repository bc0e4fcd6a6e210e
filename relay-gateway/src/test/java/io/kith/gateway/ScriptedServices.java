package io.kith.gateway;

import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.GatewayUsage;
import io.kith.protocol.rpc.GatewaysGrpc;
import io.kith.protocol.rpc.LedgerForServicesGrpc;
import io.kith.protocol.rpc.Players;
import io.kith.protocol.rpc.Priorities;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.rpc.Submitted;
import io.kith.protocol.rpc.ToGateway;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A tracker and a ledger on one real gRPC port, which say what the test tells them to. */
final class ScriptedServices implements AutoCloseable {
    final List<FromGateway> reports = new CopyOnWriteArrayList<>();
    final Map<String, Long> usage = new ConcurrentHashMap<>();
    final Set<String> ranked = ConcurrentHashMap.newKeySet();
    final AtomicInteger refusedReports = new AtomicInteger();
    volatile boolean ledgerIsDown;

    private final Server server;
    private StreamObserver<ToGateway> toGateway;

    ScriptedServices() throws IOException {
        server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .addService(new Tracker())
                .addService(new Ledger())
                .build()
                .start();
    }

    String target() {
        return "127.0.0.1:" + server.getPort();
    }

    synchronized void tell(ToGateway.Builder message) {
        toGateway.onNext(message.build());
    }

    synchronized void hangUp() {
        toGateway.onError(Status.UNAVAILABLE.asException());
    }

    List<Registration> registrations() {
        return reports.stream()
                .filter(FromGateway::hasRegistration)
                .map(FromGateway::getRegistration)
                .toList();
    }

    <T> List<T> reported(Function<FromGateway, List<T>> field) {
        return reports.stream().flatMap(report -> field.apply(report).stream()).toList();
    }

    @Override
    public void close() {
        server.shutdownNow();
    }

    private final class Tracker extends GatewaysGrpc.GatewaysImplBase {
        @Override
        public StreamObserver<FromGateway> serve(StreamObserver<ToGateway> answers) {
            synchronized (ScriptedServices.this) {
                toGateway = answers;
            }
            return new StreamObserver<>() {
                @Override
                public void onNext(FromGateway message) {
                    reports.add(message);
                }

                @Override
                public void onError(Throwable failure) {}

                @Override
                public void onCompleted() {}
            };
        }
    }

    private final class Ledger extends LedgerForServicesGrpc.LedgerForServicesImplBase {
        @Override
        public void reportGatewayUsage(GatewayUsage report, StreamObserver<Submitted> answer) {
            if (ledgerIsDown) {
                refusedReports.incrementAndGet();
                answer.onError(Status.UNAVAILABLE.asException());
                return;
            }
            report.getTotalsList().forEach(total -> usage.merge(total.getPlayer(), total.getBytes(), Math::max));
            answer.onNext(Submitted.getDefaultInstance());
            answer.onCompleted();
        }

        @Override
        public void getPriorities(Players players, StreamObserver<Priorities> answer) {
            ranked.addAll(players.getPlayersList());
            answer.onNext(Priorities.newBuilder()
                    .addAllPriorities(Collections.nCopies(players.getPlayersCount(), 0.5f))
                    .build());
            answer.onCompleted();
        }
    }
}
