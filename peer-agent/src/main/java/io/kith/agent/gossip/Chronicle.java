package io.kith.agent.gossip;

import io.kith.protocol.gossip.EventLimits;
import io.kith.protocol.rpc.Event;
import io.kith.protocol.time.Nanos;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The events that this agent has admitted, numbered in order. An event is kept for a while and its id for longer, and
 * whatever is dated no later than a forgotten one counts as seen. So none is admitted twice, whatever the clock does.
 */
final class Chronicle {
    private static final long KEPT_NANOS = Nanos.millis(EventLimits.KEPT_MILLIS);
    private static final long REMEMBERED_NANOS = Nanos.millis(EventLimits.OLDEST_MILLIS + EventLimits.EARLIEST_MILLIS);
    /** The rate limits keep it under half of this, unless players are ejected by the thousand. */
    private static final int MOST_ENTRIES = 4096;

    private final Map<Long, Entry> byId = new HashMap<>();
    private final ArrayDeque<Entry> kept = new ArrayDeque<>(0);
    private final ArrayDeque<Entry> remembered = new ArrayDeque<>(0);
    private long latest;
    private long forgottenThroughMillis = -1;

    static final class Entry {
        final long number;
        final long id;
        final long atMillis;
        final long admittedAt;
        /** As it goes on to others. Null once only its id is remembered. */
        @Nullable
        Event event;
        /** It entered the overlay here, so passing it on is no loan. */
        boolean own;
        /** It did not come by the tree. */
        boolean stray;
        /** The link that pushed it first, if one did. */
        @Nullable
        Link pusher;
        /** The bits of the links whose other end is known to have it. */
        int holders;

        private Entry(long number, long id, long atMillis, long admittedAt) {
            this.number = number;
            this.id = id;
            this.atMillis = atMillis;
            this.admittedAt = admittedAt;
        }
    }

    @Nullable
    Entry find(long id) {
        return byId.get(id);
    }

    boolean mayHaveForgotten(long atMillis) {
        return atMillis <= forgottenThroughMillis;
    }

    /** The number of the latest event; 0 before the first. */
    long latest() {
        return latest;
    }

    Entry add(long id, long atMillis, Event onward, long now) {
        expire(now);
        Entry entry = new Entry(++latest, id, atMillis, now);
        entry.event = onward;
        byId.put(id, entry);
        kept.add(entry);
        return entry;
    }

    /** The kept events with a higher number than this, in order. */
    Iterable<Entry> after(long number, long now) {
        expire(now);
        ArrayDeque<Entry> later = new ArrayDeque<>();
        for (Iterator<Entry> back = kept.descendingIterator(); back.hasNext(); ) {
            Entry entry = back.next();
            if (entry.number <= number) {
                break;
            }
            later.addFirst(entry);
        }
        return later;
    }

    /** Frees a link's bit for another link. */
    void forget(Link link) {
        kept.forEach(entry -> entry.holders &= ~link.bit);
    }

    private void expire(long now) {
        while (!kept.isEmpty() && (now - kept.element().admittedAt > KEPT_NANOS || kept.size() > MOST_ENTRIES / 2)) {
            Entry entry = kept.remove();
            entry.event = null;
            entry.pusher = null;
            remembered.add(entry);
        }
        while (!remembered.isEmpty()
                && (now - remembered.element().admittedAt > REMEMBERED_NANOS || byId.size() >= MOST_ENTRIES)) {
            Entry entry = remembered.remove();
            byId.remove(entry.id);
            forgottenThroughMillis = Math.max(forgottenThroughMillis, entry.atMillis);
        }
    }
}
