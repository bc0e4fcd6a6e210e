package io.kith.agent.driver;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.rpc.TrackerGrpc;
import io.netty.channel.EventLoop;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps one stream open to a tracker, trying each that the ticket names in turn, until it is refused or closed. */
final class TrackerStream {
    private static final Metadata.Key<String> REFUSAL =
            Metadata.Key.of("kith-refusal", Metadata.ASCII_STRING_MARSHALLER);

    /** A tracker speaks at least every 5 s. One that does not is paused, or the network to it is gone. */
    private static final long SILENCE_NANOS = seconds(8);

    private static final long FIRST_RETRY_NANOS = millis(100);
    private static final long LONGEST_RETRY_NANOS = millis(1500);

    private final List<ServiceAddress> trackers;
    private final EventLoop loop;
    private final Executor inbox;
    private final Listener listener;
    private @Nullable Attempt attempt;
    private boolean retrying = true;
    private int attempts;
    private long retryNanos = FIRST_RETRY_NANOS;
    private long dueAt;
    private volatile String lastFailure = "no answer";

    interface Listener {
        FromAgent hello();

        /** False ends this stream, and another is opened. */
        boolean onMessage(ToAgent message);

        void onLost();

        void onRefused(Refusal refusal, String cause);
    }

    /** {@code inbox} runs gRPC's callbacks on the loop. */
    TrackerStream(List<ServiceAddress> trackers, EventLoop loop, Executor inbox, Listener listener) {
        this.trackers = trackers;
        this.loop = loop;
        this.inbox = inbox;
        this.listener = listener;
    }

    /** Connects, or gives up on a silent stream, when that is due. */
    void advance(long now) {
        if (attempt != null && attempt.heard) {
            attempt.heard = false;
            dueAt = now + SILENCE_NANOS;
        } else if (attempt != null && (attempt.ended || now >= dueAt)) {
            attempt.channel.shutdownNow();
            attempt = null;
            listener.onLost();
            // Jitter keeps a world's players from all coming back in the same instant.
            dueAt = now + ThreadLocalRandom.current().nextLong(retryNanos / 2, retryNanos);
            retryNanos = Math.min(2 * retryNanos, LONGEST_RETRY_NANOS);
        } else if (attempt == null && retrying && now >= dueAt) {
            dueAt = now + SILENCE_NANOS;
            attempt = new Attempt(GrpcChannels.open(trackers.get(attempts++ % trackers.size()), loop));
            attempt.requests.onNext(listener.hello());
        }
    }

    void send(FromAgent message) {
        if (attempt != null && !attempt.ended) {
            attempt.requests.onNext(message);
            if (message.getGoodbye()) {
                attempt.requests.onCompleted();
            }
        }
    }

    /** Whether the tracker has yet to end the stream. */
    boolean isOpen() {
        return attempt != null && !attempt.ended;
    }

    /** For an error message. Any thread may ask. */
    String describeFailure() {
        return trackers.stream().map(ServiceAddress::getTarget).collect(Collectors.joining(", ")) + ": " + lastFailure;
    }

    /** Gives up on the stream, and opens another with no back-off. */
    void abandon() {
        retryNanos = FIRST_RETRY_NANOS;
        dueAt = 0;
        if (attempt != null) {
            attempt.heard = false;
            attempt.ended = true;
        }
    }

    /** Opens no more streams. */
    void stopRetrying() {
        retrying = false;
    }

    void close() {
        if (attempt != null) {
            attempt.ended = true;
            attempt.channel.shutdownNow();
        }
    }

    private final class Attempt implements StreamObserver<ToAgent> {
        final ManagedChannel channel;
        final StreamObserver<FromAgent> requests;
        boolean heard;
        boolean ended;

        Attempt(ManagedChannel channel) {
            this.channel = channel;
            this.requests = TrackerGrpc.newStub(channel).play(this);
        }

        @Override
        public void onNext(ToAgent message) {
            onLoop(() -> {
                heard = listener.onMessage(message);
                ended = !heard;
                retryNanos = heard ? FIRST_RETRY_NANOS : retryNanos;
            });
        }

        @Override
        public void onError(Throwable error) {
            Status status = Status.fromThrowable(error);
            Metadata trailers = Status.trailersFromThrowable(error);
            String refusal = trailers == null ? null : trailers.get(REFUSAL);
            String cause = Objects.requireNonNullElse(
                    status.getCause() == null
                            ? status.getDescription()
                            : status.getCause().getMessage(),
                    status.getCode().name());
            onLoop(() -> {
                ended = true;
                lastFailure = cause;
                if (refusal != null) {
                    listener.onRefused(
                            Arrays.stream(Refusal.values())
                                    .filter(known -> known.name().equals(refusal))
                                    .findAny()
                                    .orElse(Refusal.REFUSAL_UNSPECIFIED),
                            cause);
                }
            });
        }

        @Override
        public void onCompleted() {
            onLoop(() -> ended = true);
        }

        private void onLoop(Runnable task) {
            inbox.execute(() -> {
                if (equals(attempt) && !ended) {
                    task.run();
                }
            });
        }
    }
}
