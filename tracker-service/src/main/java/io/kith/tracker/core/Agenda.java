package io.kith.tracker.core;

import io.kith.protocol.time.Nanos;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.IntToLongFunction;

/** The players who will cross one of a player's edges before its next survey, and when. */
final class Agenda {
    /** By number: a reference that is stored in an old object costs the collector a look at all around it. */
    private final IntArrayList members = new IntArrayList();

    private final LongArrayList dueAt = new LongArrayList();

    void clear() {
        members.clear();
        dueAt.clear();
    }

    void add(int member, long at) {
        members.add(member);
        dueAt.add(at);
    }

    /** Has {@code visit} deal with each who is due and say when it is due again. Returns the earliest time left. */
    long work(IntToLongFunction visit, long now) {
        long earliest = Nanos.NEVER;
        for (int i = 0; i < dueAt.size(); i++) {
            if (dueAt.getLong(i) <= now) {
                dueAt.set(i, visit.applyAsLong(members.getInt(i)));
            }
            earliest = Math.min(earliest, dueAt.getLong(i));
        }
        return earliest;
    }
}
