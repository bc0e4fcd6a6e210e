package io.kith.tracker.worlds;

import io.kith.tracker.core.Tuning;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Ejections, in PostgreSQL. They and tickets are dated by the database's clock, so which came first does not depend on
 * the replicas that made them.
 */
@Repository
public class Ejections {
    /** Revokes the player's tickets and joins up to a date. */
    public record Ejection(String player, long revokedThroughMillis) {}

    private final JdbcClient sql;

    Ejections(JdbcClient sql) {
        this.sql = sql;
    }

    /** Whether there is such a world. */
    public boolean eject(String world, String player) {
        return sql.sql("""
                with changed as (update world set version = version + 1 where name = ? returning name, version)
                insert into ejection select name, ?, now_millis(), version from changed
                on conflict (world, player) do update set
                    revoked_through_millis = greatest(excluded.revoked_through_millis, ejection.revoked_through_millis + 1),
                    world_version = excluded.world_version
                """).params(world, player).update() > 0;
    }

    /** Moves an ejection's date on, to cover a join that one of the revoked tickets began. */
    public void extend(String world, Ejection ejection) {
        sql.sql("""
                update ejection set revoked_through_millis = greatest(revoked_through_millis, ?)
                where world = ? and player = ?
                """)
                .params(ejection.revokedThroughMillis(), world, ejection.player())
                .update();
    }

    public List<Ejection> since(String world, long version) {
        return sql.sql("""
                select player, revoked_through_millis from ejection
                where world = ? and world_version > ? order by world_version
                """).params(world, version).query(Ejection.class).list();
    }

    /** The date for a new ticket, which no ejection so far revokes. Empty if there is no such world. */
    public Optional<Long> ticketDate(String world, String player) {
        return sql.sql("""
                select greatest(now_millis(), created_at_millis, revoked_through_millis + 1)
                from world left join ejection on ejection.world = name and player = ? where name = ?
                """).params(player, world).query(Long.class).optional();
    }

    public void prune() {
        sql.sql("delete from ejection where revoked_through_millis < (select now_millis() - ?)")
                .param(Tuning.EJECTION_MEMORY.toMillis())
                .update();
    }
}
