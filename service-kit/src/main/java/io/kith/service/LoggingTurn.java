package io.kith.service;

import java.util.concurrent.Semaphore;

/** Logging belongs to the whole JVM, so services that start side by side take turns to set it up. */
final class LoggingTurn implements AutoCloseable {
    private static final Semaphore TURN = new Semaphore(1);

    private boolean over;

    LoggingTurn() {
        TURN.acquireUninterruptibly();
    }

    @Override
    public void close() {
        if (!over) {
            over = true;
            TURN.release();
        }
    }
}
