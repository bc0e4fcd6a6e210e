package io.kith.ledger.receipts;

import io.grpc.Status;
import io.kith.ledger.crediting.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Group commit. A report that finds a writer idle is committed at once; those that arrive meanwhile share the next
 * transaction, and so one flush of the log. The busier the ledger, the less each report costs.
 */
@Component
class ReportWriter implements AutoCloseable {
    /** One can work while the other waits for the disk. */
    private static final int WRITERS = 2;

    private static final int MOST_WAITING = 1024;

    /** Each report takes an advisory lock, and PostgreSQL sizes its lock table at 64 for each connection allowed. */
    private static final int GROUP_REPORTS = 128;

    private static final int GROUP_CLAIMS = 4096;

    private record Waiting(Report report, CompletableFuture<Void> committed) {}

    private final BlockingQueue<Waiting> queue = new ArrayBlockingQueue<>(MOST_WAITING);
    private final ExecutorService writers =
            Executors.newFixedThreadPool(WRITERS, new CustomizableThreadFactory("ledger-writer-"));
    private final Bookkeeper bookkeeper;
    private final ReceiptMetrics metrics;

    ReportWriter(Bookkeeper bookkeeper, ReceiptMetrics metrics) {
        this.bookkeeper = bookkeeper;
        this.metrics = metrics;
        metrics.watch(queue);
        for (int i = 0; i < WRITERS; i++) {
            writers.execute(this::writeUntilClosed);
        }
    }

    /** Completes once the report is committed. After a failure it may or may not be, and is safe to send again. */
    CompletableFuture<Void> write(Report report) {
        Waiting waiting = new Waiting(report, new CompletableFuture<>());
        if (!queue.offer(waiting)) {
            throw Status.RESOURCE_EXHAUSTED
                    .withDescription("The ledger is behind: " + MOST_WAITING + " calls are waiting to be committed")
                    .asRuntimeException();
        }
        return waiting.committed();
    }

    /** The gRPC server has drained by now, so nobody is waiting for an answer. */
    @Override
    public void close() {
        writers.shutdownNow();
    }

    private void writeUntilClosed() {
        try {
            while (!writers.isShutdown()) {
                commit(nextGroup());
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private List<Waiting> nextGroup() throws InterruptedException {
        List<Waiting> group = new ArrayList<>();
        int claims = 0;
        Waiting next = queue.take();
        while (next != null) {
            group.add(next);
            claims += next.report().size();
            next = group.size() < GROUP_REPORTS && claims < GROUP_CLAIMS ? queue.poll() : null;
        }
        return group;
    }

    private void commit(List<Waiting> group) {
        try {
            long started = System.nanoTime();
            Bookkeeper.Outcome outcome =
                    bookkeeper.enter(group.stream().map(Waiting::report).toList());
            metrics.committed(outcome, System.nanoTime() - started);
            group.forEach(waiting -> waiting.committed().complete(null));
        } catch (RuntimeException failure) {
            group.forEach(waiting -> waiting.committed().completeExceptionally(failure));
        }
    }
}
