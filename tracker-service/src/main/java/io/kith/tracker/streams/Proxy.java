package io.kith.tracker.streams;

import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import io.grpc.stub.MetadataUtils;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.rpc.TrackerGrpc;
import io.kith.tracker.replicas.Peers;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries one agent's stream to the replica that owns its world, and the answers back. */
final class Proxy implements ClientResponseObserver<FromAgent, ToAgent> {
    /** Marks a stream that has been passed on once already. */
    static final Metadata.Key<String> FORWARDED = Metadata.Key.of("kith-forwarded", Metadata.ASCII_STRING_MARSHALLER);

    private final AgentStream agent;
    private final Peers.Line line;
    private @Nullable Outlet<FromAgent> outlet;
    private boolean answered;

    private Proxy(AgentStream agent, Peers.Line line) {
        this.agent = agent;
        this.line = line;
    }

    static Proxy open(AgentStream agent, Peers.Line line, FromAgent hello) {
        Metadata headers = new Metadata();
        headers.put(FORWARDED, "1");
        Proxy proxy = new Proxy(agent, line);
        TrackerGrpc.newStub(line.channel())
                .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers))
                .withExecutor(Runnable::run)
                .play(proxy);
        proxy.send(hello);
        return proxy;
    }

    void send(FromAgent message) {
        Objects.requireNonNull(outlet).send(message);
    }

    /** Ends in good order, so that a last goodbye still arrives. */
    void close() {
        Objects.requireNonNull(outlet).close(Status.OK, new Metadata());
    }

    @Override
    public void beforeStart(ClientCallStreamObserver<FromAgent> call) {
        outlet = new Outlet<>(
                call,
                AgentStream.BACKLOG_BYTES,
                () -> agent.endSoon(Ending.comeBack("The world's tracker is not reading")));
        call.setOnReadyHandler(outlet::drain);
    }

    @Override
    public void onNext(ToAgent message) {
        agent.send(message);
        if (!answered) {
            answered = true;
            agent.proxied();
        }
    }

    @Override
    public void onError(Throwable failure) {
        line.giveBack();
        agent.proxyEnded(Ending.passedOn(failure));
    }

    @Override
    public void onCompleted() {
        line.giveBack();
        agent.proxyEnded(Ending.CLOSED);
    }
}
