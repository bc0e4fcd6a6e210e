package io.kith.social.store;

import java.util.List;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;
import org.springframework.data.repository.Repository;

/** The players' rows. */
public interface Players extends Repository<Player, Integer> {
    /** In the order of their ids, so that two callers cannot wait for each other. Looking first wastes no numbers. */
    @Modifying
    @NativeQuery("""
            insert into player (id)
            select named.id from (values (:one), (:other)) named (id)
            where not exists (select from player where player.id = named.id)
            order by named.id collate "C"
            on conflict do nothing""")
    void addIfNew(String one, String other);

    @NativeQuery("select * from player where id in (:one, :other) order by id for no key update")
    List<Player> lock(String one, String other);

    @NativeQuery("select nextval('circle_version')")
    long nextVersion();

    /** The friends are found first, or the planner might walk every player in the order of ids. */
    @NativeQuery("""
            with friend as materialized (
                select id from player where number = any (cast((select friends from player where id = :id) as integer[])))
            select id from friend where id > :after order by id limit :rows""")
    List<String> friendsOf(String id, String after, int rows);

    @NativeQuery("select id, version from player where id = any (:ids)")
    List<Versioned> versionsOf(String[] ids);

    /** A player's id and the version of its lists. */
    record Versioned(String id, long version) {}

    @Modifying
    @NativeQuery("""
            with erased as (delete from player where id = :id returning number, friends)
            update player
            set friends = array_remove(player.friends, erased.number), version = nextval('circle_version')
            from erased
            where player.number = any (erased.friends || array(select blocker from block where blocked = erased.number))""")
    void erase(String id);
}
