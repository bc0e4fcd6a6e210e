package io.kith.ledger.receipts;

import io.kith.ledger.crediting.Report;
import io.kith.ledger.crediting.Tally;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The tallies in PostgreSQL, read and written within the caller's transaction. */
@Component
class TallyTable {
    /** The limit keeps the planner to one index lookup for each key, whatever it believes of the table's size. */
    private static final String READ = """
            select tally.* from unnest(?, ?) as wanted (reporter, number),
            lateral (select reporter, number, subject, bytes, keep_until_millis from tallies
                     where reporter = wanted.reporter and number = wanted.number limit 1) as tally""";

    private static final String WRITE = """
            insert into tallies (reporter, number, subject, bytes, keep_until_millis)
            select * from unnest(?, ?, ?, ?, ?)
            on conflict (reporter, number) do update set
                bytes = excluded.bytes, keep_until_millis = excluded.keep_until_millis""";

    private final JdbcClient jdbc;

    TallyTable(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /**
     * Locks the reporters until the transaction ends, then reads what their reports can touch. Locking rows would not
     * do: a retry can reach another replica while the first try is still inserting them.
     */
    Map<Tally.Key, Tally> lockAndRead(List<Report> reports) {
        jdbc.sql("select pg_advisory_xact_lock(reporter) from unnest(?) as reporter")
                .param(reports.stream()
                        .mapToLong(report -> report.reporter().getMostSignificantBits())
                        .sorted()
                        .toArray())
                .query(row -> {});
        List<Tally.Key> keys =
                reports.stream().flatMap(report -> report.keys().stream()).toList();
        Map<Tally.Key, Tally> tallies = new HashMap<>();
        withKeys(READ, keys).query(row -> {
            tallies.put(
                    new Tally.Key(row.getObject(1, UUID.class), row.getLong(2)),
                    new Tally(row.getLong(3), row.getLong(4), row.getLong(5)));
        });
        return tallies;
    }

    void write(Map<Tally.Key, Tally> tallies) {
        if (tallies.isEmpty()) {
            return;
        }
        withKeys(WRITE, tallies.keySet())
                .param(tallies.values().stream().mapToLong(Tally::subject).toArray())
                .param(tallies.values().stream().mapToLong(Tally::bytes).toArray())
                .param(tallies.values().stream()
                        .mapToLong(Tally::keepUntilMillis)
                        .toArray())
                .update();
    }

    private JdbcClient.StatementSpec withKeys(String sql, Collection<Tally.Key> keys) {
        return jdbc.sql(sql)
                .param(keys.stream().map(Tally.Key::reporter).toArray(UUID[]::new))
                .param(keys.stream().mapToLong(Tally.Key::number).toArray());
    }
}
