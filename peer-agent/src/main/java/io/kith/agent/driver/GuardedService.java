package io.kith.agent.driver;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.grpc.CallOptions;
import io.grpc.ClientInterceptors;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import io.grpc.stub.StreamObserver;
import io.kith.agent.session.Services;
import io.kith.protocol.rpc.ServiceAddress;
import io.netty.channel.EventLoop;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A service that play goes on without. Calls have a deadline, and a circuit breaker spares it while it is down. */
final class GuardedService {
    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);
    private static final long DEADLINE_SECONDS = 5;
    private static final CircuitBreakerConfig BREAKER = CircuitBreakerConfig.custom()
            .slidingWindowSize(4)
            .minimumNumberOfCalls(4)
            .failureRateThreshold(100)
            .waitDurationInOpenState(Duration.ofSeconds(10))
            .permittedNumberOfCallsInHalfOpenState(1)
            .build();

    private final EventLoop loop;
    private final Executor inbox;
    private final CircuitBreaker breaker;
    private ServiceAddress address = ServiceAddress.getDefaultInstance();
    private @Nullable ManagedChannel channel;

    GuardedService(String name, EventLoop loop, Executor inbox) {
        this.loop = loop;
        this.inbox = inbox;
        this.breaker = CircuitBreaker.of(name, BREAKER);
    }

    void setAddress(ServiceAddress address) {
        if (!address.equals(this.address)) {
            this.address = address;
            close();
        }
    }

    /** Returns whether the call was made; the reply comes either way. */
    <Q, A> boolean call(MethodDescriptor<Q, A> method, Q request, String token, Services.Reply<A> reply) {
        if (address.getTarget().isEmpty() || !breaker.tryAcquirePermission()) {
            inbox.execute(() -> reply.accept(null));
            return false;
        }
        if (channel == null) {
            channel = GrpcChannels.open(address, loop);
        }
        // The breaker decides when to try again, so gRPC's own growing pause must not fail the trial call.
        channel.resetConnectBackoff();
        Metadata headers = new Metadata();
        headers.put(AUTHORIZATION, "Bearer " + token);
        CallOptions options =
                CallOptions.DEFAULT.withWaitForReady().withDeadlineAfter(DEADLINE_SECONDS, TimeUnit.SECONDS);
        long startedAt = System.nanoTime();
        ClientCalls.asyncUnaryCall(
                ClientInterceptors.intercept(channel, MetadataUtils.newAttachHeadersInterceptor(headers))
                        .newCall(method, options),
                request,
                new StreamObserver<>() {
                    private @Nullable A answer;

                    @Override
                    public void onNext(A answer) {
                        this.answer = answer;
                    }

                    @Override
                    public void onError(Throwable error) {
                        breaker.onError(System.nanoTime() - startedAt, TimeUnit.NANOSECONDS, error);
                        inbox.execute(() -> reply.accept(null));
                    }

                    @Override
                    public void onCompleted() {
                        breaker.onSuccess(System.nanoTime() - startedAt, TimeUnit.NANOSECONDS);
                        inbox.execute(() -> reply.accept(answer));
                    }
                });
        return true;
    }

    void close() {
        if (channel != null) {
            channel.shutdownNow();
            channel = null;
        }
    }
}
