package io.kith.service.calls;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall;
import io.grpc.ForwardingClientCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.kith.protocol.ticket.Notary;
import io.kith.service.grpc.Authorization;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Adds the service credential to every call, and a deadline and the breaker to unary ones. */
record CallGuard(Notary notary, CircuitBreaker breaker, Duration deadline, Runnable reconnect)
        implements ClientInterceptor {
    /** Any other status is an answer, from a service that works. */
    private static final Set<Status.Code> FAILURES =
            Set.of(Status.Code.UNAVAILABLE, Status.Code.DEADLINE_EXCEEDED, Status.Code.INTERNAL, Status.Code.UNKNOWN);

    @Override
    public <Q, A> ClientCall<Q, A> interceptCall(MethodDescriptor<Q, A> method, CallOptions options, Channel next) {
        boolean unary = method.getType() == MethodDescriptor.MethodType.UNARY;
        if (unary && !breaker.tryAcquirePermission()) {
            return new RefusedCall<>(
                    Status.UNAVAILABLE.withDescription("The circuit breaker for " + breaker.getName() + " is open"));
        }
        if (!unary || breaker.getState() == CircuitBreaker.State.HALF_OPEN) {
            reconnect.run();
        }
        CallOptions bounded = unary && options.getDeadline() == null ? options.withDeadlineAfter(deadline) : options;
        return new ForwardingClientCall.SimpleForwardingClientCall<>(next.newCall(method, bounded)) {
            @Override
            public void start(ClientCall.Listener<A> listener, Metadata headers) {
                headers.merge(Authorization.bearing(notary.serviceCredential()));
                super.start(unary ? recording(listener) : listener, headers);
            }
        };
    }

    private <A> ClientCall.Listener<A> recording(ClientCall.Listener<A> listener) {
        long start = System.nanoTime();
        return new ForwardingClientCallListener.SimpleForwardingClientCallListener<>(listener) {
            @Override
            public void onClose(Status status, Metadata trailers) {
                long nanos = System.nanoTime() - start;
                if (FAILURES.contains(status.getCode())) {
                    breaker.onError(nanos, TimeUnit.NANOSECONDS, status.asException());
                } else {
                    breaker.onSuccess(nanos, TimeUnit.NANOSECONDS);
                }
                super.onClose(status, trailers);
            }
        };
    }
}
