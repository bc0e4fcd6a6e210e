package io.kith.tracker.loop;

import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.Circles;
import io.kith.protocol.rpc.SocialGraphForServicesGrpc;
import io.kith.protocol.ticket.Notary;
import io.kith.service.calls.ServiceChannels;
import io.kith.tracker.core.CircleQuestion;
import io.kith.tracker.core.TrackerCore;
import io.kith.tracker.core.TrackerOptions;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjLongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Runs the tracker's logic on one thread, in the order in which work arrives. Its queue is bounded by its callers:
 * each stream reads only a few messages ahead.
 */
@Component
public final class CoreLoop implements AutoCloseable {
    /** Work that reads or changes the core and has a result. */
    public interface Call<T> {
        T on(TrackerCore core, long now);
    }

    private static final Logger LOG = LoggerFactory.getLogger(CoreLoop.class);
    private static final long TICK_MILLIS = 75;
    private static final Duration CIRCLES_DEADLINE = Duration.ofSeconds(2);

    private final ScheduledExecutorService thread = new ScheduledThreadPoolExecutor(
            1, new CustomizableThreadFactory("tracker-core-"), new ThreadPoolExecutor.DiscardPolicy());
    private final long startNanos = System.nanoTime();
    private final SocialGraphForServicesGrpc.SocialGraphForServicesStub socialGraph;
    private final TrackerCore core;

    CoreLoop(Addresses addresses, ServiceChannels channels, Notary notary, Clock clock, MeterRegistry meters) {
        socialGraph = SocialGraphForServicesGrpc.newStub(
                channels.open("social-graph", addresses.socialGraph, CIRCLES_DEADLINE));
        core = new TrackerCore(
                new TrackerOptions(addresses.publicLedger, addresses.publicSocialGraph),
                notary,
                clock,
                new SecureRandom(),
                this::ask);
        Timer ticks = Timer.builder("kith.tracker.tick")
                .description("The time that one tick of all worlds takes")
                .register(meters);
        every(TICK_MILLIS, (core, now) -> ticks.record(() -> core.tick(now)));
        every(1000, new CensusMeters(meters)::update);
    }

    public void run(ObjLongConsumer<TrackerCore> work) {
        thread.execute(guarded(work));
    }

    public <T> CompletableFuture<T> call(Call<T> call) {
        return CompletableFuture.supplyAsync(() -> call.on(core, now()), thread).orTimeout(10, TimeUnit.SECONDS);
    }

    public Future<?> after(Duration delay, ObjLongConsumer<TrackerCore> work) {
        return thread.schedule(guarded(work), delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Guarded work does not throw.
    private void every(long millis, ObjLongConsumer<TrackerCore> work) {
        thread.scheduleWithFixedDelay(guarded(work), millis, millis, TimeUnit.MILLISECONDS);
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
