package io.kith.ledger.receipts;

import io.kith.ledger.crediting.Balance;
import io.kith.ledger.crediting.Verdict;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.springframework.stereotype.Component;

/** Counts only what has been committed. */
@Component
class ReceiptMetrics {
    /** An agent's word on its own delay is unverified, so one agent must not be able to swamp the sum. */
    private static final long LONGEST_AGE_MILLIS = Duration.ofHours(1).toMillis();

    private final MeterRegistry registry;
    private final Map<Verdict, Counter> verdicts = new EnumMap<>(Verdict.class);
    private final Counter creditedBytes;
    private final Counter gatewayBytes;
    private final Timer commits;
    private final Timer lag;

    ReceiptMetrics(MeterRegistry registry) {
        this.registry = registry;
        for (Verdict verdict : Verdict.values()) {
            verdicts.put(
                    verdict,
                    Counter.builder("kith.ledger.receipts")
                            .description("Running totals from agents and gateways, by what became of them")
                            .tag("verdict", verdict.name().toLowerCase(Locale.ROOT))
                            .register(registry));
        }
        creditedBytes = Counter.builder("kith.ledger.credited")
                .description("The game's bytes credited to relays on the strength of receipts")
                .baseUnit("bytes")
                .register(registry);
        gatewayBytes = Counter.builder("kith.ledger.gateway")
                .description("The game's bytes that gateways have reported")
                .baseUnit("bytes")
                .register(registry);
        commits = Timer.builder("kith.ledger.commit")
                .description("Transactions, each for a group of calls")
                .serviceLevelObjectives(millis(5, 10, 25, 50, 100, 250, 1000, 5000))
                .register(registry);
        lag = Timer.builder("kith.ledger.lag")
                .description("From a call's oldest bytes being relayed to its commit")
                .serviceLevelObjectives(millis(1000, 5000, 10_000, 20_000, 30_000, 60_000, 120_000, 300_000, 900_000))
                .register(registry);
    }

    void watch(Collection<?> queue) {
        Gauge.builder("kith.ledger.waiting.calls", queue, Collection::size)
                .description("Calls that no writer has taken up yet")
                .register(registry);
    }

    void committed(Bookkeeper.Outcome outcome, long nanos) {
        commits.record(nanos, TimeUnit.NANOSECONDS);
        for (Verdict verdict : outcome.verdicts()) {
            Objects.requireNonNull(verdicts.get(verdict)).increment();
        }
        for (Balance addition : outcome.posting().balances().values()) {
            creditedBytes.increment((double) addition.givenBytes());
            gatewayBytes.increment((double) addition.gatewayBytes());
        }
    }

    void acknowledged(long ageAtAgentMillis, long nanosHere) {
        lag.record(Duration.ofMillis(Math.min(ageAtAgentMillis, LONGEST_AGE_MILLIS))
                .plusNanos(nanosHere));
    }

    private static Duration[] millis(long... bounds) {
        return LongStream.of(bounds).mapToObj(Duration::ofMillis).toArray(Duration[]::new);
    }
}
