package io.kith.tracker.replicas;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** Replicas and the worlds that they own, in PostgreSQL. Its clock alone says when a lease has run out. */
@Repository
class LeaseStore {
    /** With the heartbeat's period, this is how long a crashed owner's worlds wait for the next. */
    static final Duration LEASE = Duration.ofMillis(2500);

    record Lease(String name, long epoch, long version) {}

    record Holder(@Nullable UUID owner, @Nullable String target, boolean alive) {}

    private final JdbcClient sql;

    LeaseStore(JdbcClient sql) {
        this.sql = sql;
    }

    /** Returns the other replicas that are alive. */
    List<UUID> renew(UUID replica, String target) {
        return sql.sql("""
                with renewed as (
                    insert into replica values (:id, :target, now() + :millis * interval '1 millisecond')
                    on conflict (id) do update set expires_at = excluded.expires_at)
                select id from replica where expires_at > now() and id <> :id
                """)
                .param("id", replica)
                .param("target", target)
                .param("millis", LEASE.toMillis())
                .query((row, index) -> row.getObject("id", UUID.class))
                .list();
    }

    Optional<Holder> holder(String world) {
        return sql.sql("""
                select owner, target, coalesce(expires_at > now(), false) as alive
                from world left join replica on id = owner where name = ?
                """).param(world).query(Holder.class).optional();
    }

    /** Takes a world from the owner that the caller saw, unless that has changed or come back to life since. */
    Optional<Lease> claim(String world, @Nullable UUID from, UUID replica) {
        return sql.sql("""
                update world set owner = :me, epoch = nextval('epoch')
                where name = :world and owner is not distinct from cast(:from as uuid)
                    and not exists (select from replica where id = owner and id <> :me and expires_at > now())
                returning name, epoch, version
                """)
                .param("me", replica)
                .param("world", world)
                .param("from", from)
                .query(Lease.class)
                .optional();
    }

    List<Lease> heldBy(UUID replica) {
        return sql.sql("select name, epoch, version from world where owner = ?")
                .param(replica)
                .query(Lease.class)
                .list();
    }

    void release(String world, UUID replica) {
        sql.sql("update world set owner = null where name = ? and owner = ?")
                .params(world, replica)
                .update();
    }

    /** Frees all of the replica's worlds at once. */
    void resign(UUID replica) {
        sql.sql("delete from replica where id = ?").param(replica).update();
    }

    void prune() {
        sql.sql("delete from replica where expires_at < now() - interval '1 hour'")
                .update();
    }
}
