package io.kith.service;

import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.grpc.server.lifecycle.GrpcServerLifecycle;

/** A service that is ready. Closing it lets calls in progress finish first. */
public record RunningService(ConfigurableApplicationContext context) implements AutoCloseable {
    public int httpPort() {
        return context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    }

    /** Only for a service with {@link Service.Part#GRPC_SERVER}. */
    public int grpcPort() {
        return context.getBean(GrpcServerLifecycle.class).getPort();
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    @Override
    public void close() {
        context.close();
    }
}
