package io.kith.ledger.accounts;

import io.kith.ledger.crediting.Pair;
import java.util.List;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.repository.Repository;

interface PairRepository extends Repository<PairTotal, Pair> {
    @NativeQuery("""
            select * from pairs where relay = :player and source = any(:others)
            union all
            select * from pairs where source = :player and relay = any(:others)""")
    List<PairTotal> findBetween(String player, String[] others);

    /** Those with whom the player has credit either way, in order. */
    @NativeQuery("""
            (select source as peer from pairs
             where relay = :player and source > :after and least(received_bytes, handed_bytes) > 0
             order by source limit :limit)
            union
            (select relay from pairs
             where source = :player and relay > :after and least(received_bytes, handed_bytes) > 0
             order by relay limit :limit)
            order by peer limit :limit""")
    List<String> findPeersAfter(String player, String after, int limit);

    List<PairTotal> findByRelayOrderBySource(String relay);

    List<PairTotal> findBySourceOrderByRelay(String source);
}
