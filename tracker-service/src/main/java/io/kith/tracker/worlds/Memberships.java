package io.kith.tracker.worlds;

import io.kith.protocol.Limits;
import io.kith.service.rest.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** Who is in which of a world's groups, in PostgreSQL. */
@Repository
public class Memberships {
    private static final int OF_A_GROUP = Limits.RECEIVERS;
    private static final int OF_A_PLAYER = Limits.CHANNELS;
    private static final int OF_A_WORLD = 4 * Limits.WORLD_PLAYERS;

    private final JdbcClient sql;
    private final Amendments amendments;

    Memberships(JdbcClient sql, Amendments amendments) {
        this.sql = sql;
        this.amendments = amendments;
    }

    @Transactional
    public void add(String world, String group, String player) {
        amendments.begin(world);
        int added = sql.sql("insert into membership values (?, ?, ?) on conflict do nothing")
                .params(world, group, player)
                .update();
        if (members(world, group).size() > OF_A_GROUP) {
            throw Problem.conflict("A group has at most " + OF_A_GROUP + " members");
        }
        if (groups(world, player).size() > OF_A_PLAYER) {
            throw Problem.conflict("A player is in at most " + OF_A_PLAYER + " groups of a world");
        }
        if (count(world, added) > OF_A_WORLD) {
            throw Problem.conflict("A world's groups have at most " + OF_A_WORLD + " members in all");
        }
        amendments.note(world, List.of(player));
    }

    /** With no player, removes them all. */
    @Transactional
    public void remove(String world, String group, @Nullable String player) {
        amendments.begin(world);
        List<String> removed = sql.sql(
                        "delete from membership where world = ? and group_id = ? and player = coalesce(?, player) returning player")
                .params(world, group)
                .param(player)
                .query((row, index) -> row.getString(1))
                .list();
        count(world, -removed.size());
        amendments.note(world, removed);
    }

    public List<String> members(String world, String group) {
        return ids("select player from membership where world = ? and group_id = ? order by player", world, group);
    }

    public List<String> groups(String world, String player) {
        return ids("select group_id from membership where world = ? and player = ? order by group_id", world, player);
    }

    private List<String> ids(String query, String world, String id) {
        return sql.sql(query)
                .params(world, id)
                .query((row, index) -> row.getString(1))
                .list();
    }

    private int count(String world, int change) {
        return sql.sql("update world set memberships = memberships + ? where name = ? returning memberships")
                .params(change, world)
                .query(Integer.class)
                .single();
    }
}
