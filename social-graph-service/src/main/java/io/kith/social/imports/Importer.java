package io.kith.social.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.kith.protocol.Limits;
import io.kith.service.rest.Problem;
import io.kith.social.files.FriendsFile;
import io.kith.social.store.Writes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

@Component
class Importer {
    /** In place of the pool's few seconds: one statement may sort a whole gibibyte. */
    private static final Duration LONGEST_STATEMENT = Duration.ofHours(1);

    /** A merge join would sort the whole file, even to compare it with a few blocks. */
    private static final String PREPARE = """
            set local work_mem = '64MB';
            set local jit = off;
            set local enable_mergejoin = off;
            create temporary table pair (one text collate "C", other text collate "C") on commit drop""";

    private static final String NAME_PLAYERS = """
            analyze pair;
            create temporary table named on commit drop as
            select distinct one as id from pair union select distinct other from pair;
            analyze named""";

    /** New players are numbered past the sequence, which moves only on success: a refused file uses up no numbers. */
    private static final String NUMBER_PLAYERS = """
            create temporary table numbered on commit drop as
            select id, coalesce(number, cast((select last_value from player_number)
                    + count(*) filter (where number is null) over (rows unbounded preceding) as integer)) as number
            from named left join player using (id);
            analyze numbered;
            create temporary table link on commit drop as
            select a.number as one, b.number as other
            from pair join numbered a on a.id = pair.one join numbered b on b.id = pair.other;
            analyze link""";

    private static final String LEAVE_OUT_BLOCKED = """
            with barred as (
                delete from link using block
                where least(one, other) = least(blocker, blocked) and greatest(one, other) = greatest(blocker, blocked)
                returning least(one, other), greatest(one, other))
            select count(distinct barred) from barred""";

    /** A list is cut one past the limit, which is enough to refuse it and keeps any from filling the server's memory. */
    private static final String MERGE_LISTS = """
            create temporary table merged on commit drop as
            with half as (select one, other from link union all select other, one from link),
            ranked as (
                select one, other, row_number() over (partition by one order by other) as place
                from (select distinct on (one, other) one, other from half order by one, other) once),
            listed as (select one as number, array_agg(other order by other) as others from ranked where place <= %d + 1 group by one)
            select number, numbered.id, coalesce(cardinality(friends), 0) as had,
                case when friends is null then others else array(select distinct unnest(friends || others) order by 1) end as friends
            from listed join numbered using (number) left join player using (number)""".formatted(Limits.FRIENDS);

    private static final String STORE = """
            insert into player (number, id, friends, version)
            select number, id, friends, (select nextval('circle_version')) from merged where cardinality(friends) > had
            on conflict (number) do update set friends = excluded.friends, version = excluded.version""";

    /**
     * @param added friendships that were new
     * @param blocked pairs that were left out because one has blocked the other
     */
    record Imported(
            long added,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) long blocked) {}

    private final DataSource database;
    private final JdbcClient sql;
    private final Writes writes;

    Importer(DataSource database, JdbcClient sql, Writes writes) {
        this.database = database;
        this.sql = sql;
        this.writes = writes;
    }

    @Transactional(rollbackFor = Exception.class)
    Imported add(InputStream file) throws IOException, SQLException {
        Connection connection = DataSourceUtils.getConnection(database);
        sql.sql(PREPARE).update();
        connection.setNetworkTimeout(Runnable::run, (int) LONGEST_STATEMENT.toMillis());
        copy(file, connection.unwrap(PGConnection.class));
        sql.sql(NAME_PLAYERS).update();

        writes.excludeOtherWriters();
        sql.sql(NUMBER_PLAYERS).update();
        long blocked = count(LEAVE_OUT_BLOCKED);
        sql.sql(MERGE_LISTS).update();
        requireWithinLimit();
        count(
                "select setval('player_number', greatest(last_value, (select max(number) from merged))) from player_number");
        sql.sql(STORE).update();
        return new Imported(count("select coalesce(sum(cardinality(friends) - had), 0) / 2 from merged"), blocked);
    }

    private static void copy(InputStream file, PGConnection connection) throws IOException, SQLException {
        try (Writer rows = new OutputStreamWriter(new PGCopyOutputStream(connection, "copy pair from stdin"), UTF_8)) {
            FriendsFile.read(file, (one, other) -> write(rows, one + '\t' + other + '\n'));
        }
    }

    /** Ids hold no tabs or line breaks, which leaves the backslash as the only character special to COPY. */
    private static void write(Writer rows, String row) {
        try {
            rows.write(row.replace("\\", "\\\\"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void requireWithinLimit() {
        sql.sql("select id from merged where cardinality(friends) > ? limit 1")
                .param(Limits.FRIENDS)
                .query(String.class)
                .optional()
                .ifPresent(id -> {
                    throw Problem.conflict("'" + id + "' would be past the limit of " + Limits.FRIENDS
                            + " friends. Nothing was imported");
                });
    }

    private long count(String query) {
        return sql.sql(query).query(Long.class).single();
    }
}
