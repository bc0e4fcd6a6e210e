package io.kith.tracker.worlds;

import java.util.List;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Which players' groups and rights have changed, by the version of their world, in PostgreSQL. */
@Repository
public class Amendments {
    /** All that is stored about one player. */
    public record Amendment(String player, Set<String> groups, AllowedChannels allowed) {}

    private final JdbcClient sql;

    Amendments(JdbcClient sql) {
        this.sql = sql;
    }

    /** From version 0, every player who has a group or rights, however long ago it got them. */
    public List<Amendment> since(String world, long version) {
        String players = version == 0
                ? "select player from membership where world = :world union select player from player_rights where world = :world"
                : "select player from amendment where world = :world and world_version > :version";
        return sql.sql("""
                select p.player, publish, listen,
                    array(select group_id from membership m where m.world = :world and m.player = p.player) as groups
                from (%s) p left join player_rights r on r.world = :world and r.player = p.player
                """.formatted(players))
                .param("world", world)
                .param("version", version)
                .query((row, index) -> new Amendment(
                        row.getString("player"),
                        Set.of((String[]) row.getArray("groups").getArray()),
                        AllowedChannels.read(row)))
                .list();
    }

    /** An owner that has not reached the database for an hour loses its worlds, so none can be this far behind. */
    public void prune() {
        sql.sql("delete from amendment where made_at < now() - interval '2 hours'")
                .update();
    }

    /**
     * Starts a change to a world's players, and locks the world's row until the transaction ends. So versions commit in
     * order, and two changes cannot both take the last place under a limit.
     */
    void begin(String world) {
        if (sql.sql("update world set version = version + 1 where name = ?")
                        .param(world)
                        .update()
                == 0) {
            throw WorldStore.noSuchWorld(world);
        }
    }

    void note(String world, List<String> players) {
        sql.sql("""
                insert into amendment (world, player, world_version)
                select name, unnest(cast(? as text[])), version from world where name = ?
                on conflict (world, player) do update set world_version = excluded.world_version, made_at = now()
                """).param(players.toArray(String[]::new)).param(world).update();
    }
}
