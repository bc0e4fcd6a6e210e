package io.kith.agent.driver;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.JoinException;
import io.kith.agent.JoinOptions;
import io.kith.agent.PeerStats;
import io.kith.agent.core.AgentSetup;
import io.kith.agent.session.WorldSession;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.rpc.Welcome;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Drop;
import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A session on its thread: feeds it datagrams, the tracker's messages and the game's calls, and wakes it on time. */
final class SessionLoop {
    /** How long the tracker has to see a goodbye through. */
    private static final long GOODBYE_NANOS = millis(400);

    /** Completes with the first welcome, or fails with the refusal. */
    final CompletableFuture<Welcome> joined = new CompletableFuture<>();

    /** Completes with the last figures, once everything is closed. */
    final CompletableFuture<PeerStats> ended = new CompletableFuture<>();

    private final long startedAt = System.nanoTime();
    private final EventLoop loop = SharedLoops.acquire();
    private final UdpSocket socket = new UdpSocket(loop, new FromSocket());
    private final Callbacks callbacks;
    private final Consumer<Welcome> onWelcome;
    private final TrackerStream tracker;
    private final GrpcServices services;
    private final WorldSession session;
    private @Nullable Future<?> timer;
    private long timerAt = Nanos.NEVER;
    private long goneAt = Nanos.NEVER;

    SessionLoop(String ticket, List<ServiceAddress> trackers, JoinOptions options, Consumer<Welcome> onWelcome) {
        this.onWelcome = onWelcome;
        this.callbacks = new Callbacks(options, this::countOverflow);
        this.tracker = new TrackerStream(trackers, loop, this::execute, new FromTracker());
        this.services = new GrpcServices(tracker, loop, this::execute);
        this.session = new WorldSession(
                ticket,
                Sharing.valueOf("SHARING_" + options.addressSharing()),
                AgentSetup.of(options),
                socket,
                services,
                callbacks,
                0);
    }

    Callbacks callbacks() {
        return callbacks;
    }

    long now() {
        return System.nanoTime() - startedAt;
    }

    String describeFailure() {
        return tracker.describeFailure();
    }

    /** Runs a task on the loop, and then lets the session act on it. Does nothing once the session has ended. */
    void tell(Consumer<WorldSession> task) {
        execute(() -> task.accept(session));
    }

    /** Waits for the answer to a question; empty once the session has ended. */
    <T> Optional<T> ask(Function<WorldSession, T> question) {
        if (loop.inEventLoop()) {
            return Optional.of(question.apply(session));
        }
        CompletableFuture<Optional<T>> answer = new CompletableFuture<>();
        tell(unused -> answer.complete(Optional.of(question.apply(session))));
        CompletableFuture.anyOf(answer, ended).join();
        return answer.getNow(Optional.empty());
    }

    PeerStats stats() {
        return ask(unused -> session.agent().stats(services.traffic())).orElseGet(ended::join);
    }

    private void execute(Runnable task) {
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
        long now = now();
        if (!session.isGone()) {
            tracker.advance(now);
        }
        session.advance(now);
        if (session.isGone()) {
            goneAt = Math.min(goneAt, now);
            if (!tracker.isOpen() || now - goneAt >= GOODBYE_NANOS) {
                end();
                return;
            }
        }
        long dueAt = session.dueAt();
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
        session.agent().mesh().station().drop(Drop.BACKLOG);
    }

    private void end() {
        services.close();
        callbacks.close();
        ended.complete(session.agent().stats(services.traffic()));
        socket.close();
        SharedLoops.release(loop);
    }

    private final class FromSocket implements UdpSocket.Reader {
        @Override
        public void read(InetSocketAddress from, byte[] datagram, int length) {
            if (!ended.isDone()) {
                session.agent().receive(from, datagram, length, now());
            }
        }

        @Override
        public void drained() {
            advance();
        }
    }

    private final class FromTracker implements TrackerStream.Listener {
        @Override
        public FromAgent hello() {
            return session.hello();
        }

        @Override
        public boolean onMessage(ToAgent message) {
            if (!session.onTracker(message, now())) {
                return false;
            }
            services.heard(message, session.token());
            if (message.hasWelcome()) {
                onWelcome.accept(message.getWelcome());
                joined.complete(message.getWelcome());
            }
            return true;
        }

        @Override
        public void onLost() {
            session.onTrackerLost();
        }

        @Override
        public void onRefused(Refusal refusal, String cause) {
            JoinException failure = NetworkPeer.failure(refusal, cause);
            if (!joined.completeExceptionally(failure)) {
                callbacks.onEnd(failure);
            }
            tracker.stopRetrying();
            session.onTrackerLost();
            session.leave(now());
        }
    }
}
