package io.kith.tracker.worlds;

import io.kith.protocol.Limits;
import io.kith.service.rest.Problem;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** Worlds and their channels, in PostgreSQL. */
@Repository
public class WorldStore {
    private final JdbcClient sql;

    WorldStore(JdbcClient sql) {
        this.sql = sql;
    }

    public static Problem noSuchWorld(String name) {
        return Problem.notFound("There is no world '" + name + "'");
    }

    /** Creates the world or replaces its rules. A new world's version is 1. */
    @Transactional
    public StoredWorld put(String name, Rules rules) {
        // This locks the world's row, so two calls number their channels one after the other.
        sql.sql("""
                insert into world (name, address_sharing, gateway_budget_bytes_per_second, max_speed) values (?, ?, ?, ?)
                on conflict (name) do update set
                    address_sharing = excluded.address_sharing,
                    gateway_budget_bytes_per_second = excluded.gateway_budget_bytes_per_second,
                    max_speed = excluded.max_speed,
                    version = world.version + 1
                """)
                .params(name, rules.addressSharing().word())
                .param(rules.gatewayBudgetBytesPerSecond())
                .param(rules.maxSpeed())
                .update();
        Map<String, Integer> before = new HashMap<>();
        sql.sql("delete from channel where world = ? returning name, number")
                .param(name)
                .query(row -> {
                    before.put(row.getString("name"), row.getInt("number"));
                });
        number(rules.channels(), before).forEach((number, channel) -> insert(name, number, channel));
        return find(name).orElseThrow();
    }

    public Optional<StoredWorld> find(String name) {
        return select("name = ?", name, 1).stream().findFirst();
    }

    public StoredWorld require(String name) {
        return find(name).orElseThrow(() -> noSuchWorld(name));
    }

    public List<StoredWorld> after(String name, int limit) {
        return select("name > ?", name, limit);
    }

    /** Whether there was such a world. */
    public boolean delete(String name) {
        return sql.sql("delete from world where name = ?").param(name).update() > 0;
    }

    /**
     * A channel keeps its number for as long as it keeps its name. A new one takes the number of one that is being
     * removed only if there is no other, since updates on the old channel may still be in flight.
     */
    private static Map<Integer, Channel> number(List<Channel> channels, Map<String, Integer> before) {
        Set<Integer> kept = channels.stream()
                .map(Channel::name)
                .filter(before::containsKey)
                .map(before::get)
                .collect(Collectors.toSet());
        Iterator<Integer> free = IntStream.range(0, Limits.CHANNELS)
                .boxed()
                .filter(number -> !kept.contains(number))
                .sorted(Comparator.comparing(before::containsValue))
                .iterator();
        Map<Integer, Channel> numbered = new TreeMap<>();
        for (Channel channel : channels) {
            numbered.put(Objects.requireNonNullElseGet(before.get(channel.name()), free::next), channel);
        }
        return numbered;
    }

    private void insert(String world, int number, Channel channel) {
        sql.sql("""
                insert into channel (world, number, name, radius, group_prefix, max_kbps, priority, personal,
                    hold_micros, band_edges, band_divisors)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                """)
                .params(world, number, channel.name())
                .param(channel.radius())
                .param(channel.groupPrefix())
                .params(channel.maxKbps(), channel.priority(), channel.personal(), channel.holdMicros())
                .param(channel.bands().stream().mapToDouble(Channel.Band::from).toArray())
                .param(channel.bands().stream().mapToInt(Channel.Band::oneIn).toArray())
                .update();
    }

    private List<StoredWorld> select(String condition, String name, int limit) {
        return sql.sql("select w.*, c.number, c.name as channel, c.radius, c.group_prefix, c.max_kbps, c.priority,"
                        + " c.personal, c.hold_micros, c.band_edges, c.band_divisors"
                        + " from (select * from world where " + condition + " order by name limit ?) w"
                        + " join channel c on c.world = w.name order by w.name")
                .params(name, limit)
                .query((ResultSetExtractor<List<StoredWorld>>) WorldStore::read);
    }

    private static List<StoredWorld> read(ResultSet rows) throws SQLException {
        Map<String, StoredWorld> worlds = new LinkedHashMap<>();
        while (rows.next()) {
            StoredWorld row = new StoredWorld(
                    rows.getString("name"),
                    rows.getLong("created_at_millis"),
                    AddressSharing.named(rows.getString("address_sharing")).orElseThrow(),
                    rows.getObject("gateway_budget_bytes_per_second", Long.class),
                    rows.getObject("max_speed", Double.class),
                    rows.getLong("version"),
                    new TreeMap<>());
            worlds.computeIfAbsent(row.name(), unused -> row).channels().put(rows.getInt("number"), channel(rows));
        }
        return List.copyOf(worlds.values());
    }

    private static Channel channel(ResultSet row) throws SQLException {
        Double[] edges = (Double[]) row.getArray("band_edges").getArray();
        Integer[] divisors = (Integer[]) row.getArray("band_divisors").getArray();
        return new Channel(
                row.getString("channel"),
                row.getObject("radius", Double.class),
                row.getString("group_prefix"),
                row.getInt("max_kbps"),
                row.getInt("priority"),
                row.getBoolean("personal"),
                row.getInt("hold_micros"),
                IntStream.range(0, edges.length)
                        .mapToObj(i -> new Channel.Band(edges[i], divisors[i]))
                        .toList());
    }
}
