package io.kith.service.grpc;

import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.NettyServerBuilder;
import io.kith.protocol.ticket.Notary;
import io.kith.service.database.Outages;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.grpc.server.ServerBuilderCustomizer;
import org.springframework.grpc.server.exception.GrpcExceptionHandler;

@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty("spring.grpc.server.enabled")
class GrpcConfiguration {
    private static final Logger LOG = LoggerFactory.getLogger(GrpcConfiguration.class);

    private static final int CALLS_PER_CONNECTION = 128;

    @Bean
    static LiteralListenAddress literalListenAddress() {
        return new LiteralListenAddress();
    }

    /** Set on the server itself, these run before every other interceptor, the last one first. */
    @Bean
    ServerBuilderCustomizer<NettyServerBuilder> grpcConventions(Notary notary, Clock clock, MeterRegistry meters) {
        return server -> server.maxConcurrentCallsPerConnection(CALLS_PER_CONNECTION)
                // A fixed window: tuning it would answer players' messages with pings.
                .flowControlWindow(NettyServerBuilder.DEFAULT_FLOW_CONTROL_WINDOW)
                .intercept(new CredentialCheck(notary, clock))
                .intercept(new CallMetrics(meters));
    }

    @Bean
    GrpcExceptionHandler grpcFailures() {
        return failure -> {
            if (failure instanceof StatusRuntimeException || failure instanceof StatusException) {
                return Status.fromThrowable(failure).asException(Status.trailersFromThrowable(failure));
            }
            if (Outages.caused(failure)) {
                return Status.UNAVAILABLE.withDescription(Outages.MESSAGE).asException();
            }
            LOG.error("A call failed", failure);
            return Status.INTERNAL
                    .withDescription("The service failed; its log has the cause")
                    .asException();
        };
    }
}
