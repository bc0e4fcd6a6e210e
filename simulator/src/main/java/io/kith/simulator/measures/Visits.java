package io.kith.simulator.measures;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For each source on a channel, the players who are in its range or hear from it, or lately did. */
final class Visits {
    /** Each delivery looks here. One table stays in the processor's cache, where one for each source does not. */
    private final Int2ObjectOpenHashMap<Visit> byPair = new Int2ObjectOpenHashMap<>();

    private final List<List<Visit>> bySource;

    Visits(int players) {
        bySource = Stream.<List<Visit>>generate(ArrayList::new).limit(players).toList();
    }

    List<Visit> to(int source) {
        return bySource.get(source);
    }

    @Nullable
    Visit find(int source, int receiver) {
        return byPair.get(pair(source, receiver));
    }

    Visit of(int source, int receiver) {
        Visit visit = find(source, receiver);
        if (visit == null) {
            visit = new Visit(receiver);
            byPair.put(pair(source, receiver), visit);
            to(source).add(visit);
        }
        return visit;
    }

    void forgetStale(int source, long now) {
        to(source).removeIf(visit -> visit.isStale(now) && byPair.remove(pair(source, visit.receiver())) != null);
    }

    /** A world has fewer than 65,536 players. */
    private static int pair(int source, int receiver) {
        return source << Short.SIZE | receiver;
    }
}
