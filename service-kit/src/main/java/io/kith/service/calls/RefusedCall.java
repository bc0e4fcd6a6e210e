package io.kith.service.calls;

import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import org.jspecify.annotations.Nullable;

/** A call that ends as it starts, without touching the network. */
final class RefusedCall<Q, A> extends ClientCall<Q, A> {
    private final Status status;

    RefusedCall(Status status) {
        this.status = status;
    }

    @Override
    public void start(ClientCall.Listener<A> listener, Metadata headers) {
        listener.onClose(status, new Metadata());
    }

    @Override
    public void request(int messages) {}

    @Override
    public void cancel(@Nullable String message, @Nullable Throwable cause) {}

    @Override
    public void halfClose() {}

    @Override
    public void sendMessage(Q message) {}
}
