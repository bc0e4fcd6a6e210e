package io.kith.social.closeness;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowCallbackHandler;

/**
 * Reads friend lists. Long ones are slow to fetch, so they are kept. Every read still asks PostgreSQL for their
 * versions, so a change through any replica shows at once.
 */
final class FriendLists {
    /** About where PostgreSQL starts to store a list outside its row. */
    private static final int LEAST_KEPT = 500;

    private static final int MOST_KEPT_BYTES = 32 << 20;

    private static final String READ = """
            select id, version, case when version <> kept then friends end as friends
            from unnest(?, ?) as asked (id, kept) join player using (id)""";

    private final JdbcTemplate sql;
    private final Cache<String, Kept> kept = CacheBuilder.newBuilder()
            .maximumWeight(MOST_KEPT_BYTES)
            .<String, Kept>weigher((id, list) -> Integer.BYTES * list.friends.length)
            .build();

    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    private record Kept(long version, int[] friends) {
        static final Kept NONE = new Kept(-1, new int[0]);
    }

    FriendLists(JdbcTemplate sql) {
        this.sql = sql;
    }

    /** One statement reads them all, so they are of one moment. A player who is unknown is left out. */
    Map<String, int[]> of(Stream<String> players) {
        Map<String, Kept> known = new HashMap<>();
        players.forEach(id -> known.put(id, Objects.requireNonNullElse(kept.getIfPresent(id), Kept.NONE)));
        Map<String, int[]> lists = new HashMap<>();
        RowCallbackHandler read = row -> {
            String id = row.getString("id");
            lists.put(id, current(id, known.getOrDefault(id, Kept.NONE), row));
        };
        sql.query(
                READ,
                read,
                known.keySet().toArray(String[]::new),
                known.values().stream().mapToLong(Kept::version).toArray());
        kept.invalidateAll(known.keySet().stream()
                .filter(id -> lists.getOrDefault(id, Kept.NONE.friends).length < LEAST_KEPT)
                .toList());
        return lists;
    }

    static int[] in(ResultSet row) throws SQLException {
        Integer[] boxed = (Integer[]) row.getArray("friends").getArray();
        int[] friends = new int[boxed.length];
        Arrays.setAll(friends, i -> boxed[i]);
        return friends;
    }

    private int[] current(String id, Kept known, ResultSet row) throws SQLException {
        long version = row.getLong("version");
        if (version == known.version) {
            return known.friends;
        }
        int[] friends = in(row);
        if (friends.length >= LEAST_KEPT) {
            kept.put(id, new Kept(version, friends));
        }
        return friends;
    }
}
