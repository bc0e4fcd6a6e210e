package io.kith.social.closeness;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;

/** Compares friend lists. It reads rows without JPA, which would keep a copy of each list until the end. */
@Component
class Overlaps {
    /** Bounds the memory that a player with 10,000 well-connected friends takes. */
    private static final int ROWS_AT_A_TIME = 128;

    record Friend(String player, double closeness, int sharedFriends) {}

    private final JdbcTemplate sql;
    private final FriendLists friendLists;

    Overlaps(DataSource database) {
        sql = new JdbcTemplate(database);
        sql.setFetchSize(ROWS_AT_A_TIME);
        friendLists = new FriendLists(sql);
    }

    /** In the order of {@code others}. */
    List<Overlap> between(String player, List<String> others) {
        Map<String, int[]> lists = friendLists.of(Stream.concat(Stream.of(player), others.stream()));
        int[] own = lists.get(player);
        return others.stream()
                .map(lists::get)
                .map(theirs -> own == null || theirs == null ? Overlap.NONE : Overlap.of(own, theirs))
                .toList();
    }

    @Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
    List<Friend> closestFriends(String player, int count) {
        return sql
                .query("select friends from player where id = ?", (row, index) -> FriendLists.in(row), player)
                .stream()
                .flatMap(own -> friendsAmong(own).stream())
                .sorted(Comparator.comparingDouble(Friend::closeness).reversed().thenComparing(Friend::player))
                .limit(count)
                .toList();
    }

    private List<Friend> friendsAmong(int[] own) {
        RowMapper<Friend> compare = (row, index) -> {
            Overlap overlap = Overlap.of(own, FriendLists.in(row));
            return new Friend(row.getString("id"), overlap.closeness(), overlap.shared());
        };
        return sql.query("select id, friends from player where number = any (?)", compare, (Object) own);
    }
}
