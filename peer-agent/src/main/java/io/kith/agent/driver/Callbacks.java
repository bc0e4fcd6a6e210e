package io.kith.agent.driver;

import io.kith.agent.Broadcast;
import io.kith.agent.JoinException;
import io.kith.agent.JoinOptions;
import io.kith.agent.Message;
import io.kith.agent.Neighbour;
import io.kith.agent.Transport;
import io.kith.agent.Update;
import io.kith.agent.core.Game;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries events from the event loop to the game's listeners: in order, one at a time, on the thread that it chose. */
final class Callbacks implements Game {
    /** A game this far behind gets no more updates until it catches up. */
    private static final int MOST_WAITING_UPDATES = 8192;

    /** Comings and goings are kept far longer, as the game cannot do without them. */
    private static final int MOST_WAITING = 65_536;

    volatile Consumer<Update> updateListener = update -> {};
    volatile Consumer<Neighbour> enterListener = neighbour -> {};
    volatile Consumer<Neighbour> leaveListener = neighbour -> {};
    volatile Consumer<Broadcast> broadcastListener = event -> {};
    volatile Consumer<Transport> transportListener = transport -> {};
    volatile Consumer<JoinException> endListener = cause -> {};

    final MessageDesk messages =
            new MessageDesk(event -> add(event, Integer.MAX_VALUE), event -> add(event, MOST_WAITING_UPDATES));

    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicInteger count = new AtomicInteger();
    private final AtomicBoolean draining = new AtomicBoolean();
    private final Runnable onOverflow;
    private final @Nullable ExecutorService ownThread;

    /** Null where the game polls. */
    private final @Nullable Executor executor;

    Callbacks(JoinOptions options, Runnable onOverflow) {
        this.onOverflow = onOverflow;
        this.ownThread = options.polled() || options.callbackExecutor().isPresent()
                ? null
                : Executors.newSingleThreadExecutor(new DefaultThreadFactory("kith-callbacks", true));
        this.executor = options.callbackExecutor().orElse(ownThread);
    }

    @Override
    public void onUpdate(Update update) {
        add(() -> updateListener.accept(update), MOST_WAITING_UPDATES);
    }

    @Override
    public void onEnter(Neighbour neighbour) {
        add(() -> enterListener.accept(neighbour), MOST_WAITING);
    }

    @Override
    public void onLeave(Neighbour neighbour) {
        add(() -> leaveListener.accept(neighbour), MOST_WAITING);
    }

    @Override
    public void onTransport(Transport transport) {
        run(() -> transportListener.accept(transport));
    }

    /** For events that the game cannot do without. */
    void run(Runnable event) {
        add(event, MOST_WAITING);
    }

    @Override
    public void onBroadcast(Broadcast event) {
        add(() -> broadcastListener.accept(event), 2 * MOST_WAITING_UPDATES);
    }

    @Override
    public void onMessage(Message message, Runnable taken) {
        messages.onMessage(message, taken);
    }

    void onEnd(JoinException cause) {
        add(() -> endListener.accept(cause), Integer.MAX_VALUE);
    }

    /** Runs what was waiting when it was called. A listener's exception goes to the caller, and loses no other event. */
    int poll() {
        if (executor != null) {
            throw new IllegalStateException("To poll, join with JoinOptions.withPolling()");
        }
        int run = 0;
        for (int due = count.get(); run < due && runNext(); ) {
            run++;
        }
        return run;
    }

    void close() {
        messages.close();
        if (ownThread != null) {
            ownThread.shutdown();
        }
    }

    private void add(Runnable event, int limit) {
        if (count.get() >= limit) {
            onOverflow.run();
            return;
        }
        count.incrementAndGet();
        waiting.add(event);
        if (executor != null && draining.compareAndSet(false, true)) {
            try {
                executor.execute(this::drain);
            } catch (RejectedExecutionException gameIsBusyOrGone) {
                draining.set(false);
            }
        }
    }

    private void drain() {
        do {
            for (boolean more = true; more; ) {
                try {
                    more = runNext();
                } catch (RuntimeException | AssertionError fault) {
                    Thread.currentThread()
                            .getUncaughtExceptionHandler()
                            .uncaughtException(Thread.currentThread(), fault);
                }
            }
            draining.set(false);
        } while (!waiting.isEmpty() && draining.compareAndSet(false, true));
    }

    private boolean runNext() {
        Runnable event = waiting.poll();
        if (event == null) {
            return false;
        }
        count.decrementAndGet();
        event.run();
        return true;
    }
}
