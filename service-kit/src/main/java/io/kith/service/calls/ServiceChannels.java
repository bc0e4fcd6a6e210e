package io.kith.service.calls;

import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.micrometer.tagged.TaggedCircuitBreakerMetrics;
import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.NettyChannelBuilder;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.ticket.Notary;
import io.kith.protocol.tls.PinnedKeys;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Opens gRPC channels to other services, and closes those that are still open when this service stops. */
@Component
public final class ServiceChannels implements AutoCloseable {
    /** One circle with full lists of the longest ids is about 10 MiB. */
    private static final int LARGEST_ANSWER_BYTES = 16 << 20;

    private static final CircuitBreakerConfig BREAKER = CircuitBreakerConfig.custom()
            .slidingWindowSize(10)
            .minimumNumberOfCalls(5)
            .waitDurationInOpenState(Duration.ofSeconds(2))
            .permittedNumberOfCallsInHalfOpenState(2)
            .build();

    private final CircuitBreakerRegistry breakers = CircuitBreakerRegistry.of(BREAKER);
    private final Set<ManagedChannel> channels = ConcurrentHashMap.newKeySet();
    private final Notary notary;
    private final @Nullable File authority;

    ServiceChannels(Notary notary, MeterRegistry meters, @Value("${kith.tls.authority:}") String authority) {
        this.notary = notary;
        this.authority = authority.isEmpty() ? null : new File(authority);
        TaggedCircuitBreakerMetrics.ofCircuitBreakerRegistry(breakers).bindTo(meters);
    }

    /**
     * Connects when it is first used. While the breaker is open, unary calls fail at once with {@code UNAVAILABLE}.
     *
     * @param name the other service, which names the breaker in metrics
     * @param deadline for a unary call that sets none; a stream has none, and keep-alives find its dead connection
     */
    public ManagedChannel open(String name, ServiceAddress address, Duration deadline) {
        return open(name, deadline, builder(address));
    }

    /**
     * The same, to one of the addresses that a name stands for.
     *
     * @param authority that name, as host:port, which is what the service's certificate must list
     */
    public ManagedChannel openReplica(String name, ServiceAddress address, String authority, Duration deadline) {
        return open(name, deadline, builder(address).overrideAuthority(authority));
    }

    private NettyChannelBuilder builder(ServiceAddress address) {
        return NettyChannelBuilder.forTarget("dns:///" + address.getTarget(), credentials(address));
    }

    private ManagedChannel open(String name, Duration deadline, NettyChannelBuilder builder) {
        AtomicReference<ManagedChannel> opened = new AtomicReference<>();
        // Left alone, gRPC waits up to two minutes to reconnect after a long outage. The breaker paces the attempts.
        Runnable reconnect = () -> Objects.requireNonNull(opened.get()).resetConnectBackoff();
        ManagedChannel channel = builder.defaultLoadBalancingPolicy("round_robin")
                .disableServiceConfigLookUp()
                .maxInboundMessageSize(LARGEST_ANSWER_BYTES)
                .keepAliveTime(10, TimeUnit.SECONDS)
                .keepAliveTimeout(5, TimeUnit.SECONDS)
                .intercept(new CallGuard(notary, breakers.circuitBreaker(name), deadline, reconnect))
                .build();
        opened.set(channel);
        channels.removeIf(ManagedChannel::isShutdown);
        channels.add(channel);
        return channel;
    }

    private ChannelCredentials credentials(ServiceAddress address) {
        if (!address.getTls()) {
            return InsecureChannelCredentials.create();
        }
        TlsChannelCredentials.Builder tls = TlsChannelCredentials.newBuilder();
        if (address.getPinsCount() > 0) {
            return tls.trustManager(new PinnedKeys(address.getPinsList())).build();
        }
        try {
            return (authority == null ? tls : tls.trustManager(authority)).build();
        } catch (IOException e) {
            throw new UncheckedIOException("kith.tls.authority cannot be read: " + authority, e);
        }
    }

    @Override
    public void close() {
        channels.forEach(ManagedChannel::shutdownNow);
    }
}
