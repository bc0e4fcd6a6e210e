package io.kith.agent.driver;

import io.kith.agent.JoinOptions;
import io.kith.agent.PeerStats;
import io.kith.agent.core.Session;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Drop;
import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A session on its thread: feeds it datagrams and the game's calls, and wakes it on time. */
abstract class SessionLoop<S extends Session> {
    /** Completes with the last figures, once everything is closed. */
    final CompletableFuture<PeerStats> ended = new CompletableFuture<>();

    final EventLoop loop = SharedLoops.acquire();
    final UdpSocket socket = new UdpSocket(loop, new FromSocket());
    final Callbacks callbacks;

    private final long startedAt = System.nanoTime();
    private @Nullable Future<?> timer;
    private long timerAt = Nanos.NEVER;

    SessionLoop(JoinOptions options) {
        this.callbacks = new Callbacks(options, this::countOverflow);
    }

    abstract S session();

    /** Gives the session its turn. False once there is nothing left to wait for. */
    boolean advanceSession(long now) {
        session().advance(now);
        return !session().isGone();
    }

    PeerStats.ServiceTraffic traffic() {
        return PeerStats.ServiceTraffic.NONE;
    }

    void closeServices() {}

    long now() {
        return System.nanoTime() - startedAt;
    }

    /** Runs a task on the loop, and then lets the session act on it. Does nothing once the session has ended. */
    void tell(Consumer<S> task) {
        execute(() -> task.accept(session()));
    }

    /** Waits for the answer to a question; empty once the session has ended. */
    <T> Optional<T> ask(Function<S, T> question) {
        if (loop.inEventLoop()) {
            return Optional.of(question.apply(session()));
        }
        CompletableFuture<Optional<T>> answer = new CompletableFuture<>();
        tell(unused -> answer.complete(Optional.of(question.apply(session()))));
        CompletableFuture.anyOf(answer, ended).join();
        return answer.getNow(Optional.empty());
    }

    PeerStats stats() {
        return ask(unused -> session().agent().stats(traffic())).orElseGet(ended::join);
    }

    void execute(Runnable task) {
        try {
            loop.execute(() -> {
                if (!ended.isDone()) {
                    task.run();
                    advance();
                }
            });
        } catch (RejectedExecutionException closed) {
            // Whatever comes after the end has nobody left to act on it.
        }
    }

    private void advance() {
        if (ended.isDone()) {
            return;
        }
        if (!advanceSession(now())) {
            end();
            return;
        }
        long dueAt = session().dueAt();
        if (dueAt < timerAt) {
            if (timer != null) {
                timer.cancel(false);
            }
            timerAt = dueAt;
            timer = loop.schedule(this::wake, dueAt - now(), TimeUnit.NANOSECONDS);
        }
    }

    private void wake() {
        timer = null;
        timerAt = Nanos.NEVER;
        advance();
    }

    private void countOverflow() {
        session().agent().mesh().station().drop(Drop.BACKLOG);
    }

    private void end() {
        closeServices();
        callbacks.close();
        ended.complete(session().agent().stats(traffic()));
        socket.close();
        SharedLoops.release(loop);
    }

    private final class FromSocket implements UdpSocket.Reader {
        @Override
        public void read(InetSocketAddress from, byte[] datagram, int length) {
            if (!ended.isDone()) {
                session().receive(from, datagram, length, now());
            }
        }

        @Override
        public void drained() {
            advance();
        }
    }
}
