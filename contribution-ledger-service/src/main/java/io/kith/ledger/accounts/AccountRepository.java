package io.kith.ledger.accounts;

import java.util.List;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.repository.Repository;

interface AccountRepository extends Repository<Account, String> {
    /** An array, so that one prepared statement serves any number of players. */
    @NativeQuery("select * from accounts where player = any(:players)")
    List<Account> findAll(String[] players);

    /** The lenders that rank below the given one. Each half is one run of the index, however many players are tied. */
    @NativeQuery("""
            (select * from accounts where given_bytes > 0 and given_bytes = :givenBytes and player > :player
             order by player limit :limit)
            union all
            (select * from accounts where given_bytes > 0 and given_bytes < :givenBytes
             order by given_bytes desc, player limit :limit)
            order by given_bytes desc, player limit :limit""")
    List<Account> findLendersAfter(long givenBytes, String player, int limit);
}
