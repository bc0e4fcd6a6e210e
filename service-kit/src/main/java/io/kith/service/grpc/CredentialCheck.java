package io.kith.service.grpc;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.kith.protocol.rpc.LedgerGrpc;
import io.kith.protocol.rpc.SocialGraphGrpc;
import io.kith.protocol.rpc.TrackerGrpc;
import io.kith.protocol.ticket.Notary;
import io.kith.protocol.ticket.RefusedException;
import io.kith.service.keys.Bearer;
import java.time.Clock;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Admits agents to the services that are meant for them. Every other service needs the service credential. */
final class CredentialCheck implements ServerInterceptor {
    private static final Set<String> FOR_AGENTS = Set.of(LedgerGrpc.SERVICE_NAME, SocialGraphGrpc.SERVICE_NAME);

    private final Notary notary;
    private final Clock clock;

    CredentialCheck(Notary notary, Clock clock) {
        this.notary = notary;
        this.clock = clock;
    }

    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
        String service = String.valueOf(call.getMethodDescriptor().getServiceName());
        String credential =
                Bearer.credentialIn(headers.get(Authorization.HEADER)).orElse("");
        if (FOR_AGENTS.contains(service)) {
            try {
                Caller caller = new Caller(notary.checkToken(credential, clock.instant()), notary);
                return Contexts.interceptCall(Context.current().withValue(Caller.KEY, caller), call, headers, next);
            } catch (RefusedException refused) {
                return refuse(call, refused.getMessage());
            }
        }
        // The tracker finds an agent's ticket or token in the first message of the stream.
        return service.equals(TrackerGrpc.SERVICE_NAME) || notary.isServiceCredential(credential)
                ? next.startCall(call, headers)
                : refuse(call, "This call needs the service credential; do both services have the same signing keys?");
    }

    private static <Q> ServerCall.Listener<Q> refuse(ServerCall<Q, ?> call, @Nullable String cause) {
        call.close(Status.UNAUTHENTICATED.withDescription(cause), new Metadata());
        return new ServerCall.Listener<>() {};
    }
}
