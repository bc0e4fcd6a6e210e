package io.kith.tracker.streams;

import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.rpc.TrackerGrpc;
import io.kith.protocol.ticket.Notary;
import io.kith.protocol.ticket.RefusedException;
import io.kith.tracker.core.Credential;
import io.kith.tracker.loop.CoreLoop;
import io.kith.tracker.replicas.Ownership;
import io.kith.tracker.replicas.Peers;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.grpc.server.service.GrpcService;

/** Accepts agents' streams, and sends them all elsewhere when this replica stops. */
@GrpcService
class PlayRpc extends TrackerGrpc.TrackerImplBase {
    final CoreLoop loop;
    final Ownership ownership;
    final Peers peers;

    private final Notary notary;
    private final Clock clock;
    private final MeterRegistry meters;
    private final Set<AgentStream> open = ConcurrentHashMap.newKeySet();
    private volatile boolean stopping;

    PlayRpc(CoreLoop loop, Ownership ownership, Peers peers, Notary notary, Clock clock, MeterRegistry meters) {
        this.loop = loop;
        this.ownership = ownership;
        this.peers = peers;
        this.notary = notary;
        this.clock = clock;
        this.meters = meters;
    }

    @Override
    public StreamObserver<FromAgent> play(StreamObserver<ToAgent> answers) {
        AgentStream stream =
                new AgentStream(this, (ServerCallStreamObserver<ToAgent>) answers, ServerSettings.FORWARDED.get());
        open.add(stream);
        if (stopping) {
            sendAway(stream);
        }
        return stream;
    }

    Credential check(FromAgent first) throws RefusedException {
        return Credential.check(first, notary, clock.instant());
    }

    void ended(AgentStream stream, Ending ending) {
        open.remove(stream);
        meters.counter("kith.tracker.streams.ended", "reason", ending.reason()).increment();
    }

    @EventListener(ContextClosedEvent.class)
    void stop() {
        stopping = true;
        open.forEach(PlayRpc::sendAway);
    }

    private static void sendAway(AgentStream stream) {
        stream.endSoon(Ending.comeBack("This tracker is shutting down"));
    }
}
