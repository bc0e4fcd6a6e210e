package io.kith.social.store;

import com.google.common.util.concurrent.Uninterruptibles;
import io.kith.service.database.Outages;
import io.kith.service.rest.Problem;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs each change in a transaction, under the locks that it needs. */
@Component
public final class Writes {
    /** Half of the pool: writers that wait behind an import must leave connections for readers. */
    private static final int WRITERS = 5;

    private static final int PATIENCE_SECONDS = 5;

    private final Semaphore writers = new Semaphore(WRITERS, true);
    private final TransactionTemplate transaction;
    private final JdbcClient sql;
    private final Players players;

    Writes(TransactionTemplate transaction, JdbcClient sql, Players players) {
        this.transaction = transaction;
        this.sql = sql;
        this.players = players;
    }

    /** Changes two players, adding either that is new. */
    public void toPair(String one, String other, BiConsumer<Player, Player> change) {
        requireTwo(one, other);
        inTransaction(() -> {
            players.addIfNew(one, other);
            lockAndChange(one, other, change);
        });
    }

    /** Changes two players, or nothing if either is unknown. */
    public void toKnownPair(String one, String other, BiConsumer<Player, Player> change) {
        requireTwo(one, other);
        inTransaction(() -> lockAndChange(one, other, change));
    }

    /** Changes any number of players, while other writers wait. */
    public void toMany(Runnable change) {
        inTransaction(() -> {
            excludeOtherWriters();
            change.run();
        });
    }

    /** Lasts until the current transaction ends. */
    public void excludeOtherWriters() {
        sql.sql("lock table player in exclusive mode").update();
    }

    private void lockAndChange(String one, String other, BiConsumer<Player, Player> change) {
        List<Player> pair = players.lock(one, other);
        if (pair.size() == 2) {
            int first = pair.get(0).id().equals(one) ? 0 : 1;
            change.accept(pair.get(first), pair.get(1 - first));
        }
    }

    private void inTransaction(Runnable change) {
        if (!Uninterruptibles.tryAcquireUninterruptibly(writers, PATIENCE_SECONDS, TimeUnit.SECONDS)) {
            throw new Problem(HttpStatus.SERVICE_UNAVAILABLE, Outages.MESSAGE);
        }
        try {
            transaction.executeWithoutResult(status -> {
                sql.sql("set local lock_timeout = '" + PATIENCE_SECONDS + "s'").update();
                change.run();
            });
        } finally {
            writers.release();
        }
    }

    private static void requireTwo(String one, String other) {
        if (one.equals(other)) {
            throw Problem.badRequest("The two players must differ, and both are '" + one + "'");
        }
    }
}
