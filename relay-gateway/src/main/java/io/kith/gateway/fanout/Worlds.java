package io.kith.gateway.fanout;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The worlds that have players here, by name for trackers and by id for other gateways. */
final class Worlds {
    private static final int MOST_WORLDS = 100_000;

    private final Switchboard switchboard;
    private final Usage usage;
    private final Map<String, World> byName = new LinkedHashMap<>();
    private final Long2ObjectMap<World> byId = new Long2ObjectOpenHashMap<>();

    Worlds(Switchboard switchboard, Usage usage) {
        this.switchboard = switchboard;
        this.usage = usage;
    }

    /** The world of that name, made if it is new. Empty if the table is full. */
    Optional<World> open(String name, long now) {
        if (!byName.containsKey(name) && byName.size() < MOST_WORLDS) {
            World world = new World(name, switchboard, usage, now);
            byName.put(name, world);
            byId.put(world.id(), world);
        }
        return Optional.ofNullable(byName.get(name));
    }

    @Nullable
    World named(String name) {
        return byName.get(name);
    }

    @Nullable
    World withId(long id) {
        return byId.get(id);
    }

    Collection<World> all() {
        return byName.values();
    }

    int seats() {
        return all().stream().mapToInt(World::seats).sum();
    }

    Stream<Member> rankedMembers() {
        return all().stream()
                .filter(world -> world.budget().isLimited())
                .flatMap(world -> world.members().stream())
                .filter(Member::hasStreamed);
    }

    void expire(long now) {
        for (Iterator<World> each = all().iterator(); each.hasNext(); ) {
            World world = each.next();
            world.expire(now);
            if (world.isAbandoned(now)) {
                each.remove();
                byId.remove(world.id());
            }
        }
    }
}
