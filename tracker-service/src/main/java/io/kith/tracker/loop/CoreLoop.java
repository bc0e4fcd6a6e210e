package io.kith.tracker.loop;

import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.Circles;
import io.kith.protocol.rpc.SocialGraphForServicesGrpc;
import io.kith.protocol.ticket.Notary;
import io.kith.service.calls.ServiceChannels;
import io.kith.tracker.core.CircleQuestion;
import io.kith.tracker.core.TickPart;
import io.kith.tracker.core.TrackerCore;
import io.kith.tracker.core.TrackerOptions;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjLongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Runs the tracker's logic on one thread, in the order in which work arrives. Its queue is bounded by its callers:
 * each stream reads only a few messages ahead.
 */
@Component
public final class CoreLoop {
    /** Work that reads or changes the core and has a result. */
    public interface Call<T> {
        T on(TrackerCore core, long now);
    }

    private static final Logger LOG = LoggerFactory.getLogger(CoreLoop.class);
    private static final Duration TICK = Duration.ofMillis(75);
    private static final Duration CIRCLES_DEADLINE = Duration.ofSeconds(2);

    private final ScheduledExecutorService thread;
    private final long startNanos = System.nanoTime();
    private final SocialGraphForServicesGrpc.SocialGraphForServicesStub socialGraph;
    private final TrackerCore core;
    private final Timer ticks;

    CoreLoop(
            Threads threads,
            Addresses addresses,
            ServiceChannels channels,
            Notary notary,
            Clock clock,
            MeterRegistry meters) {
        thread = threads.core();
        socialGraph = SocialGraphForServicesGrpc.newStub(
                channels.open("social-graph", addresses.socialGraph, CIRCLES_DEADLINE));
        core = new TrackerCore(
                new TrackerOptions(addresses.publicLedger, addresses.publicSocialGraph),
                notary,
                clock,
                new SecureRandom(),
                this::ask);
        ticks = Timer.builder("kith.tracker.tick")
                .description("The time that one tick of all worlds takes")
                .register(meters);
        run((core, now) -> tick(core.firstTickPart(), 0, now));
        every(1000, new CensusMeters(meters)::update);
    }

    /** Does nothing once the tracker has stopped. */
    public void run(ObjLongConsumer<TrackerCore> work) {
        execute(guarded(work));
    }

    public <T> CompletableFuture<T> call(Call<T> call) {
        return CompletableFuture.supplyAsync(() -> call.on(core, now()), this::execute)
                .orTimeout(10, TimeUnit.SECONDS);
    }

    public Future<?> after(Duration delay, ObjLongConsumer<TrackerCore> work) {
        try {
            return thread.schedule(guarded(work), delay.toNanos(), TimeUnit.NANOSECONDS);
        } catch (RejectedExecutionException stopped) {
            return CompletableFuture.failedFuture(stopped);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Guarded work does not throw.
    private void every(long millis, ObjLongConsumer<TrackerCore> work) {
        thread.scheduleWithFixedDelay(guarded(work), millis, millis, TimeUnit.MILLISECONDS);
    }

    /** The pauses between a tick's parts add up to {@link #TICK}. */
    @SuppressWarnings("FutureReturnValueIgnored") // Guarded work does not throw.
    private void tick(TickPart part, long spentNanos, long now) {
        try {
            core.tick(part, now);
        } finally {
            long spent = spentNanos + now() - now;
            if (part.isLast()) {
                ticks.record(spent, TimeUnit.NANOSECONDS);
            }
            after(TICK.dividedBy(part.count()), (core, then) -> {
                if (part.isLast()) {
                    tick(core.firstTickPart(), 0, then);
                } else {
                    tick(part.next(), spent, then);
                }
            });
        }
    }

    private void execute(Runnable task) {
        try {
            thread.execute(task);
        } catch (RejectedExecutionException stopped) {
            LOG.debug("Work came after the tracker had stopped", stopped);
        }
    }

    private Runnable guarded(ObjLongConsumer<TrackerCore> work) {
        return () -> {
            try {
                work.accept(core, now());
            } catch (RuntimeException failure) {
                LOG.error("The tracker's logic failed on one input, and goes on with the next", failure);
            }
        };
    }

    private long now() {
        return System.nanoTime() - startNanos;
    }

    private void ask(CircleQuestion question) {
        socialGraph.getCircles(question.request(), new StreamObserver<>() {
            @Override
            public void onNext(Circles answer) {
                run((core, now) -> core.circles(question, answer, now));
            }

            @Override
            public void onError(Throwable failure) {
                // The core asks again by itself, and the breaker's metrics show the outage.
                LOG.debug("The social graph did not answer", failure);
            }

            @Override
            public void onCompleted() {}
        });
    }
}
