package io.kith.simulator.measures;

import io.kith.protocol.time.Nanos;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The players who are in one source's range or hear from it, or lately did. */
final class Audience {
    private final Int2ObjectOpenHashMap<Visit> byReceiver = new Int2ObjectOpenHashMap<>();
    private final List<Visit> visits = new ArrayList<>();
    private long sweptAt = Nanos.LONG_AGO;

    int size() {
        return visits.size();
    }

    Visit at(int index) {
        return visits.get(index);
    }

    @Nullable
    Visit find(int receiver) {
        return byReceiver.get(receiver);
    }

    Visit of(int receiver) {
        Visit visit = byReceiver.get(receiver);
        if (visit == null) {
            visit = new Visit(receiver);
            byReceiver.put(receiver, visit);
            visits.add(visit);
        }
        return visit;
    }

    void forgetStale(long now) {
        if (now - sweptAt >= Recorder.DEADLINE_NANOS) {
            sweptAt = now;
            visits.removeIf(visit -> visit.isStale(now) && byReceiver.remove(visit.receiver()) != null);
        }
    }
}
