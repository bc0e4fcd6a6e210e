package io.kith.tracker;

import static io.kith.tracker.Trackers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Hello;
import io.kith.protocol.rpc.Motion;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.rpc.TrackerGrpc;
import io.kith.service.testing.TestService;
import io.kith.tracker.core.AgentView;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** An agent's side of a real gRPC stream. */
final class RemoteAgent extends AgentView implements AutoCloseable {
    private static final ByteString KEY = ByteString.copyFrom(new byte[32]);
    private static final ScheduledExecutorService TIMER = Executors.newSingleThreadScheduledExecutor();

    private final Future<?> keepAlive =
            TIMER.scheduleWithFixedDelay(() -> say(FromAgent.newBuilder()), 2, 2, TimeUnit.SECONDS);
    private StreamObserver<FromAgent> stream;
    private CompletableFuture<Throwable> end;
    private Motion motion = Motion.getDefaultInstance();

    static RemoteAgent offer(TestService tracker, String ticket) {
        return new RemoteAgent().open(tracker, Hello.newBuilder().setTicket(ticket));
    }

    static RemoteAgent join(TestService tracker, String world, String player) {
        RemoteAgent agent = offer(tracker, Trackers.ticket(world, player));
        eventually(() -> assertThat(agent.member()).isNotZero());
        return agent;
    }

    synchronized RemoteAgent open(TestService tracker, Hello.Builder hello) {
        CompletableFuture<Throwable> ended = new CompletableFuture<>();
        end = ended;
        stream = TrackerGrpc.newStub(tracker.grpc("none")).play(new StreamObserver<>() {
            @Override
            public void onNext(ToAgent message) {
                apply(message);
            }

            @Override
            public void onError(Throwable failure) {
                ended.complete(failure);
            }

            @Override
            public void onCompleted() {
                ended.complete(Status.OK.asException());
            }
        });
        return say(FromAgent.newBuilder().setHello(hello.setPublicKey(KEY)).setMotion(motion));
    }

    RemoteAgent resume(TestService tracker) {
        return open(tracker, resumption());
    }

    synchronized RemoteAgent say(FromAgent.Builder message) {
        stream.onNext(message.build());
        return this;
    }

    RemoteAgent at(double x, double y) {
        motion = Motion.newBuilder().setX(x).setY(y).build();
        return say(FromAgent.newBuilder().setMotion(motion));
    }

    boolean connected() {
        return !end.isDone();
    }

    /** Waits for the stream to end, and returns the trailer that says why, or else the status. */
    String ending() {
        Throwable failure = end.orTimeout(30, TimeUnit.SECONDS).join();
        Metadata trailers = Objects.requireNonNullElseGet(Status.trailersFromThrowable(failure), Metadata::new);
        return Objects.requireNonNullElse(
                trailers.get(Metadata.Key.of("kith-refusal", Metadata.ASCII_STRING_MARSHALLER)),
                Status.fromThrowable(failure).getCode().name());
    }

    synchronized List<ToAgent> history() {
        return List.copyOf(messages);
    }

    @Override
    public synchronized void close() {
        keepAlive.cancel(false);
        stream.onError(Status.CANCELLED.asException());
    }
}
