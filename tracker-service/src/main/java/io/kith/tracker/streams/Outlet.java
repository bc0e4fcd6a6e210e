package io.kith.tracker.streams;

import com.google.protobuf.MessageLite;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.stub.CallStreamObserver;
import io.kith.protocol.time.Nanos;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * The sending half of a stream. gRPC would buffer without limit for a peer that does not read, so messages wait here
 * until it is ready for them, and a peer that falls too far behind is cut off. Safe for use by several threads.
 */
final class Outlet<T extends MessageLite> {
    private static final long LONGEST_WAIT_NANOS = Nanos.seconds(10);

    private final CallStreamObserver<T> stream;
    private final int mostBytes;
    private final Runnable onOverflow;
    private final Queue<T> backlog = new ArrayDeque<>(1);
    private long backlogBytes;
    private long movedAtNanos;
    private boolean closed;

    /** {@code onOverflow} must end the stream. The owner calls {@link #drain} whenever the stream becomes ready. */
    Outlet(CallStreamObserver<T> stream, int mostBytes, Runnable onOverflow) {
        this.stream = stream;
        this.mostBytes = mostBytes;
        this.onOverflow = onOverflow;
    }

    void send(T message) {
        if (!offer(message)) {
            onOverflow.run();
        }
    }

    synchronized void drain() {
        while (!backlog.isEmpty() && stream.isReady()) {
            T message = backlog.remove();
            backlogBytes -= message.getSerializedSize();
            movedAtNanos = System.nanoTime();
            stream.onNext(message);
        }
    }

    /** Drops whatever is waiting. Only the first call counts. */
    synchronized void close(Status status, Metadata trailers) {
        if (!closed) {
            closed = true;
            backlog.clear();
            if (status.isOk()) {
                stream.onCompleted();
            } else {
                stream.onError(status.asException(trailers));
            }
        }
    }

    private synchronized boolean offer(T message) {
        if (closed) {
            return true;
        }
        if (backlog.isEmpty() && stream.isReady()) {
            stream.onNext(message);
            return true;
        }
        if (backlog.isEmpty()) {
            movedAtNanos = System.nanoTime();
        } else if (backlogBytes > mostBytes || System.nanoTime() - movedAtNanos > LONGEST_WAIT_NANOS) {
            return false;
        }
        backlog.add(message);
        backlogBytes += message.getSerializedSize();
        drain();
        return true;
    }
}
