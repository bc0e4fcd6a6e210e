package io.kith.agent.driver;

import io.kith.agent.JoinOptions;
import io.kith.agent.PeerStats;
import io.kith.agent.core.Session;
import io.kith.protocol.link.AddressKind;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.DatagramSink;
import io.kith.protocol.wire.Drop;
import io.netty.channel.SingleThreadEventLoop;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A session on its thread: feeds it datagrams and the game's calls, and wakes it on time. */
abstract class SessionLoop<S extends Session> {
    private static final long INTERFACES_NANOS = Nanos.seconds(2);

    /** Completes with the last figures, once everything is closed. */
    final CompletableFuture<PeerStats> ended = new CompletableFuture<>();

    final SingleThreadEventLoop loop = (SingleThreadEventLoop) SharedLoops.acquire();
    final UdpSocket socket = new UdpSocket(loop, new FromSocket());
    final NetworkDialer dialer = new NetworkDialer(loop, this::execute, new FromSocket());
    final Callbacks callbacks;

    private final long startedAt = System.nanoTime();
    private @Nullable Future<?> timer;
    private long timerAt = Nanos.NEVER;
    private long interfacesAt;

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

    /** Sends a datagram over UDP, or over the TLS connection that its address stands for. */
    void send(InetSocketAddress to, byte[] datagram, int length, DatagramSink.Load load) {
        if (AddressKind.isTls(to)) {
            dialer.send(to, datagram, length);
        } else {
            socket.send(to, datagram, length, load);
        }
    }

    long now() {
        return System.nanoTime() - startedAt;
    }

    /** Runs a task on the loop, and then lets the session act on it. Does nothing once the session has ended. */
    void tell(Consumer<S> task) {
        offer(loop, new Errand(task));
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

    /** As {@link #tell}, but the task waits until the loop next wakes. */
    void leave(Consumer<S> task) {
        offer(loop::lazyExecute, new Errand(task));
    }

    void rouse() {
        offer(loop, () -> {});
    }

    /** As {@link #execute}, at that time or soon after. Call on the loop. */
    @SuppressWarnings("FutureReturnValueIgnored") // It is never cancelled.
    void at(long time, Runnable task) {
        loop.schedule(new Errand(unused -> task.run()), time - now(), TimeUnit.NANOSECONDS);
    }

    void execute(Runnable task) {
        tell(unused -> task.run());
    }

    private static void offer(Executor queue, Runnable task) {
        try {
            queue.execute(task);
        } catch (RejectedExecutionException closed) {
            // Whatever comes after the end has nobody left to act on it.
        }
    }

    /** For when nothing but datagrams and time has come. */
    private void resume() {
        if (!ended.isDone() && session().keepsSending(now())) {
            setTimer();
        } else {
            advance();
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
        watchInterfaces();
        setTimer();
    }

    private void setTimer() {
        long dueAt = session().dueAt();
        if (dueAt < timerAt) {
            if (timer != null) {
                timer.cancel(false);
            }
            timerAt = dueAt;
            timer = loop.schedule(this::wake, dueAt - now(), TimeUnit.NANOSECONDS);
        }
    }

    /** Java has no word of a change of network, so it is looked for. */
    private void watchInterfaces() {
        InetSocketAddress local = now() < interfacesAt ? null : socket.address();
        if (local != null) {
            interfacesAt = local.getAddress().isAnyLocalAddress() ? now() + INTERFACES_NANOS : Nanos.NEVER;
            if (interfacesAt != Nanos.NEVER) {
                Lookups.interfaces(
                        local.getPort(),
                        addresses -> tell(session -> session.agent().mesh().setInterfaces(addresses, now())));
            }
        }
    }

    private void wake() {
        timer = null;
        timerAt = Nanos.NEVER;
        resume();
    }

    private void countOverflow() {
        session().agent().mesh().station().drop(Drop.BACKLOG);
    }

    private void end() {
        closeServices();
        callbacks.close();
        ended.complete(session().agent().stats(traffic()));
        socket.close();
        dialer.close();
        SharedLoops.release(loop);
    }

    private final class Errand implements Runnable {
        private final Consumer<S> task;

        Errand(Consumer<S> task) {
            this.task = task;
        }

        @Override
        public void run() {
            if (!ended.isDone()) {
                task.accept(session());
                advance();
            }
        }
    }

    private final class FromSocket implements TlsLine.Owner {
        @Override
        public void read(InetSocketAddress from, byte[] datagram, int length) {
            if (!ended.isDone()) {
                session().receive(from, datagram, length, now());
            }
        }

        @Override
        public void drained() {
            resume();
        }

        @Override
        public long now() {
            return SessionLoop.this.now();
        }

        @Override
        public void onStale() {
            countOverflow();
        }

        @Override
        public void onBroken() {
            tell(session -> session.agent().mesh().checkGateway(now()));
        }
    }
}
