package io.kith.tracker.worlds;

import io.kith.protocol.Limits;
import io.kith.service.rest.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** The rights that backends have set in place of those in tickets, in PostgreSQL. */
@Repository
public class PlayerRights {
    private static final int PLAYERS_OF_A_WORLD = 2 * Limits.WORLD_PLAYERS;

    private final JdbcClient sql;
    private final Amendments amendments;

    PlayerRights(JdbcClient sql, Amendments amendments) {
        this.sql = sql;
        this.amendments = amendments;
    }

    @Transactional
    public void put(String world, String player, AllowedChannels allowed) {
        amendments.begin(world);
        int change = -sql.sql("delete from player_rights where world = ? and player = ?")
                .params(world, player)
                .update();
        if (!allowed.equals(AllowedChannels.UNSAID)) {
            change += sql.sql("insert into player_rights values (?, ?, ?, ?)")
                    .params(world, player)
                    .param(array(allowed.publish()))
                    .param(array(allowed.listen()))
                    .update();
        }
        int players = sql.sql(
                        "update world set players_with_rights = players_with_rights + ? where name = ? returning players_with_rights")
                .params(change, world)
                .query(Integer.class)
                .single();
        if (players > PLAYERS_OF_A_WORLD) {
            throw Problem.conflict("A world keeps the rights of at most " + PLAYERS_OF_A_WORLD + " players");
        }
        amendments.note(world, List.of(player));
    }

    public AllowedChannels of(String world, String player) {
        return sql.sql("select publish, listen from player_rights where world = ? and player = ?")
                .params(world, player)
                .query((row, index) -> AllowedChannels.read(row))
                .optional()
                .orElse(AllowedChannels.UNSAID);
    }

    private static String @Nullable [] array(@Nullable List<String> names) {
        return names == null ? null : names.toArray(String[]::new);
    }
}
