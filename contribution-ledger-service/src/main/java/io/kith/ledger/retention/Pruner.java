package io.kith.ledger.retention;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Deletes expired rows in small transactions. Every replica runs one: each skips the rows that another, or a writer,
 * has locked, so it never waits and needs no leader.
 */
@Component
class Pruner {
    /**
     * After a long outage, tallies have expired that agents are still trying to report. They get this many rounds of
     * a working database to renew them.
     */
    static final int ROUNDS_OF_GRACE = 15;

    private static final Logger LOG = LoggerFactory.getLogger(Pruner.class);
    private static final int BATCH_ROWS = 5000;

    private static final String DELETE = """
            delete from %1$s where ctid = any(array(
                select ctid from %1$s where keep_until_millis < ?
                order by keep_until_millis limit ? for update skip locked))""";

    private final JdbcClient jdbc;
    private final Clock clock;
    private final Counter pruned;
    private long healthyRounds;

    Pruner(JdbcClient jdbc, Clock clock, MeterRegistry registry) {
        this.jdbc = jdbc;
        this.clock = clock;
        this.pruned = Counter.builder("kith.ledger.pruned.rows")
                .description("Expired tallies and ids that were deleted")
                .register(registry);
    }

    @Scheduled(initialDelay = 1, fixedDelay = 1, timeUnit = TimeUnit.MINUTES)
    void prune() {
        try {
            prune("request_ids");
            if (++healthyRounds > ROUNDS_OF_GRACE) {
                prune("tallies");
            }
        } catch (DataAccessException failure) {
            healthyRounds = 0;
            LOG.warn("Pruning is put off: {}", failure.getMostSpecificCause().getMessage());
        }
    }

    private void prune(String table) {
        int deleted;
        do {
            deleted = jdbc.sql(DELETE.formatted(table))
                    .params(clock.millis(), BATCH_ROWS)
                    .update();
            pruned.increment(deleted);
        } while (deleted == BATCH_ROWS);
    }
}
