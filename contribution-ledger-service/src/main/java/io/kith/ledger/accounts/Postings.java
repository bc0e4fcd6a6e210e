package io.kith.ledger.accounts;

import io.kith.ledger.crediting.Balance;
import io.kith.ledger.crediting.Flow;
import io.kith.ledger.crediting.Pair;
import io.kith.ledger.crediting.Posting;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Writes to pairs and accounts. Additions happen inside PostgreSQL, so none is lost; and every transaction locks its
 * pairs and then its accounts, each in one sorted statement, so no two can wait for each other.
 */
@Component
public class Postings {
    /** An advisory lock that postings share. An erasure finds its rows as it goes, so it takes the lock alone. */
    private static final String BOOKS = "(x'6c656467'::int, 1)";

    private static final String ADD_TO_PAIRS = """
            insert into pairs as total (relay, source, received_bytes, handed_bytes)
            select * from unnest(?, ?, ?, ?) as addition (relay, source, received_bytes, handed_bytes)
            order by relay collate "C", source collate "C"
            on conflict (relay, source) do update set
                received_bytes = total.received_bytes + excluded.received_bytes,
                handed_bytes = total.handed_bytes + excluded.handed_bytes
            returning relay, source, received_bytes, handed_bytes""";

    private static final String ADD_TO_ACCOUNTS = """
            with added as (
                insert into accounts as total (player, given_bytes, taken_bytes, gateway_bytes, points)
                select * from unnest(?, ?, ?, ?, ?) as addition (player, given_bytes, taken_bytes, gateway_bytes, points)
                order by player collate "C"
                on conflict (player) do update set
                    given_bytes = total.given_bytes + excluded.given_bytes,
                    taken_bytes = total.taken_bytes + excluded.taken_bytes,
                    gateway_bytes = total.gateway_bytes + excluded.gateway_bytes,
                    points = total.points + excluded.points
                returning greatest(given_bytes, taken_bytes, points) as highest)
            select max(highest) from added""";

    private static final String ERASE = """
            with no_pairs as (delete from pairs where relay = :player or source = :player),
                 gone as (delete from accounts where player = :player returning given_bytes, taken_bytes)
            update erased set
                given_bytes = erased.given_bytes + gone.given_bytes,
                taken_bytes = erased.taken_bytes + gone.taken_bytes
            from gone""";

    private final JdbcClient jdbc;

    Postings(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /**
     * Applies a posting, as the last step of the caller's transaction.
     *
     * @return the highest total of given bytes, taken bytes or points among the accounts that changed
     */
    @Transactional(propagation = Propagation.MANDATORY)
    public long post(Posting posting) {
        if (posting.flows().isEmpty() && posting.balances().isEmpty()) {
            return 0;
        }
        jdbc.sql("select pg_advisory_xact_lock_shared" + BOOKS).query().listOfRows();
        if (!posting.flows().isEmpty()) {
            addToPairs(posting);
        }
        return posting.balances().isEmpty() ? 0 : addToAccounts(posting.balances());
    }

    /** Deletes every row that names the player. Other players' accounts keep what they gave it and took from it. */
    @Transactional
    void erase(String player) {
        jdbc.sql("select pg_advisory_xact_lock" + BOOKS).query().listOfRows();
        jdbc.sql(ERASE).param("player", player).update();
    }

    private void addToPairs(Posting posting) {
        Map<Pair, Flow> flows = posting.flows();
        jdbc.sql(ADD_TO_PAIRS)
                .param(flows.keySet().stream().map(Pair::relay).toArray(String[]::new))
                .param(flows.keySet().stream().map(Pair::source).toArray(String[]::new))
                .param(flows.values().stream().mapToLong(Flow::receivedBytes).toArray())
                .param(flows.values().stream().mapToLong(Flow::handedBytes).toArray())
                .query(row -> {
                    posting.settle(
                            new Pair(row.getString(1), row.getString(2)), new Flow(row.getLong(3), row.getLong(4)));
                });
    }

    private long addToAccounts(Map<String, Balance> balances) {
        return jdbc.sql(ADD_TO_ACCOUNTS)
                .param(balances.keySet().toArray(String[]::new))
                .param(balances.values().stream().mapToLong(Balance::givenBytes).toArray())
                .param(balances.values().stream().mapToLong(Balance::takenBytes).toArray())
                .param(balances.values().stream()
                        .mapToLong(Balance::gatewayBytes)
                        .toArray())
                .param(balances.values().stream().mapToLong(Balance::points).toArray())
                .query(Long.class)
                .single();
    }
}
