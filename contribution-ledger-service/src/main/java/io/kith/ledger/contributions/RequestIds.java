package io.kith.ledger.contributions;

import java.time.Clock;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The fingerprints of the ids that backends have used lately. */
@Component
class RequestIds {
    private static final Duration MEMORY = Duration.ofDays(7);

    /** Sorted, so that requests with ids in common queue up behind one another and do not deadlock. */
    private static final String CLAIM = """
            insert into request_ids as used (id, keep_until_millis)
            select id, ? from unnest(?) as id order by id
            on conflict (id) do update set keep_until_millis = excluded.keep_until_millis
                where used.keep_until_millis < ?
            returning id""";

    private final JdbcClient jdbc;
    private final Clock clock;

    RequestIds(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** Marks the ids as used, if the caller's transaction commits, and returns those that were not. */
    Set<UUID> claim(Set<UUID> ids) {
        long nowMillis = clock.millis();
        return Set.copyOf(jdbc.sql(CLAIM)
                .param(nowMillis + MEMORY.toMillis())
                .param(ids.toArray(UUID[]::new))
                .param(nowMillis)
                .query((row, number) -> row.getObject(1, UUID.class))
                .list());
    }
}
