package io.kith.tracker.streams;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.netty.NettyServerBuilder;
import org.springframework.grpc.server.ServerBuilderCustomizer;
import org.springframework.stereotype.Component;

/** Calls only hand their messages to another thread, so they run on the network's threads with no pool between. */
@Component
class ServerSettings implements ServerBuilderCustomizer<NettyServerBuilder>, ServerInterceptor {
    /** Whether the current call came through another replica. */
    static final Context.Key<Boolean> FORWARDED = Context.keyWithDefault("kith-forwarded", false);

    @Override
    public void customize(NettyServerBuilder server) {
        server.directExecutor().intercept(this);
    }

    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
        return headers.containsKey(Proxy.FORWARDED)
                ? Contexts.interceptCall(Context.current().withValue(FORWARDED, true), call, headers, next)
                : next.startCall(call, headers);
    }
}
