package io.kith.agent.driver;

import com.google.protobuf.MessageLite;
import io.grpc.MethodDescriptor;
import io.kith.agent.PeerStats;
import io.kith.agent.session.Services;
import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.Closenesses;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.LedgerGrpc;
import io.kith.protocol.rpc.Receipts;
import io.kith.protocol.rpc.SocialGraphGrpc;
import io.kith.protocol.rpc.Standings;
import io.kith.protocol.rpc.Submitted;
import io.kith.protocol.rpc.ToAgent;
import io.netty.channel.EventLoop;
import java.util.concurrent.Executor;

/** A session's calls, over gRPC, with a count of their bytes. */
final class GrpcServices implements Services {
    private final TrackerStream tracker;
    private final GuardedService ledger;
    private final GuardedService socialGraph;
    private String token = "";
    private long messagesSent;
    private long messageBytesSent;
    private long messagesReceived;
    private long messageBytesReceived;
    private long calls;
    private long callBytesSent;
    private long callBytesReceived;

    GrpcServices(TrackerStream tracker, EventLoop loop, Executor inbox) {
        this.tracker = tracker;
        this.ledger = new GuardedService("ledger", loop, inbox);
        this.socialGraph = new GuardedService("social-graph", loop, inbox);
    }

    /** Call for each message that the session has accepted, with the token that it then holds. */
    void heard(ToAgent message, String token) {
        this.token = token;
        messagesReceived++;
        messageBytesReceived += message.getSerializedSize();
        if (message.hasWelcome()) {
            ledger.setAddress(message.getWelcome().getLedger());
            socialGraph.setAddress(message.getWelcome().getSocialGraph());
        }
    }

    @Override
    public void report(FromAgent message) {
        messagesSent++;
        messageBytesSent += message.getSerializedSize();
        tracker.send(message);
    }

    @Override
    public void submit(Receipts receipts, Reply<Submitted> reply) {
        call(ledger, LedgerGrpc.getSubmitMethod(), receipts, reply);
    }

    @Override
    public void standings(Acquaintances players, Reply<Standings> reply) {
        call(ledger, LedgerGrpc.getGetStandingsMethod(), players, reply);
    }

    @Override
    public void closeness(Acquaintances players, Reply<Closenesses> reply) {
        call(socialGraph, SocialGraphGrpc.getGetClosenessMethod(), players, reply);
    }

    PeerStats.ServiceTraffic traffic() {
        return new PeerStats.ServiceTraffic(
                messagesSent,
                messageBytesSent,
                messagesReceived,
                messageBytesReceived,
                calls,
                callBytesSent,
                callBytesReceived);
    }

    /** The player's address has changed. Connections from the old one would only time out. */
    void reconnect() {
        tracker.abandon();
        ledger.close();
        socialGraph.close();
    }

    void close() {
        tracker.close();
        ledger.close();
        socialGraph.close();
    }

    private <Q extends MessageLite, A extends MessageLite> void call(
            GuardedService service, MethodDescriptor<Q, A> method, Q request, Reply<A> reply) {
        boolean made = service.call(method, request, token, answer -> {
            callBytesReceived += answer == null ? 0 : answer.getSerializedSize();
            reply.accept(answer);
        });
        if (made) {
            calls++;
            callBytesSent += request.getSerializedSize();
        }
    }
}
