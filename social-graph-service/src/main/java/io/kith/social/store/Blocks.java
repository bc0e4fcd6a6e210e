package io.kith.social.store;

import java.util.List;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.repository.CrudRepository;

/** The blocks' rows. A change needs both players' locks. */
public interface Blocks extends CrudRepository<Block, Block.Key> {
    /** The players that one player may block. */
    int MOST = 10_000;

    long countByKeyBlocker(int blocker);

    @NativeQuery("""
            with target as materialized (
                select other.id
                from player join block on blocker = player.number join player other on other.number = blocked
                where player.id = :id)
            select id from target where id > :after order by id limit :rows""")
    List<String> blockedBy(String id, String after, int rows);
}
