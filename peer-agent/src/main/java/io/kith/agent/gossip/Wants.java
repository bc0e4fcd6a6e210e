package io.kith.agent.gossip;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.protocol.time.Nanos;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The events that digests have named and that have not come, and whom to ask for each. */
final class Wants {
    /** A digest may overtake the tree, so the tree gets this long to deliver. */
    private static final long PATIENCE_NANOS = millis(600);

    private static final long STRAY_PATIENCE_NANOS = millis(60);
    private static final long RETRY_SLACK_NANOS = millis(120);
    /** After these the holders are more likely busy than unlucky, and the rest spread over the time an event is kept. */
    private static final int QUICK_TRIES = 8;

    private static final int MOST_TRIES = 20;
    /** For each link, so that one which names what does not exist crowds out no other. */
    private static final int MOST_OFFERS = 512;

    private final Map<Long, Want> byId = new LinkedHashMap<>();
    private long dueAt = Nanos.NEVER;

    private static final class Want {
        /** In the order in which they are to be asked. */
        final List<Link> holders = new ArrayList<>(2);

        long askAt = Nanos.NEVER;
        int tries;
    }

    void offer(Link holder, long id, boolean stray, long now) {
        if (holder.offers == MOST_OFFERS) {
            return;
        }
        Want want = byId.computeIfAbsent(id, unused -> new Want());
        if (!want.holders.contains(holder)) {
            want.holders.add(0, holder);
            holder.offers++;
        }
        if (want.tries == 0) {
            want.askAt = Math.min(want.askAt, now + (stray ? STRAY_PATIENCE_NANOS : PATIENCE_NANOS));
            dueAt = Math.min(dueAt, want.askAt);
        }
    }

    /** Stops wanting an event, and returns the bits of the links that named it. */
    int settle(long id) {
        Want want = byId.remove(id);
        return want == null ? 0 : release(want);
    }

    /** Stops asking one link for an event. */
    void decline(Link holder, long id) {
        Want want = byId.get(id);
        if (want != null && want.holders.remove(holder)) {
            holder.offers--;
            if (want.holders.isEmpty()) {
                byId.remove(id);
            }
        }
    }

    void forget(Link link) {
        byId.values().removeIf(want -> want.holders.remove(link) && want.holders.isEmpty());
    }

    long dueAt() {
        return dueAt;
    }

    /** What to ask of each link now. Holders take turns, and the one with the best record goes first. */
    Map<Link, List<Long>> takeDue(long now) {
        Map<Link, List<Long>> requests = new LinkedHashMap<>();
        dueAt = Nanos.NEVER;
        for (Iterator<Map.Entry<Long, Want>> each = byId.entrySet().iterator(); each.hasNext(); ) {
            Map.Entry<Long, Want> entry = each.next();
            Want want = entry.getValue();
            if (want.askAt <= now) {
                if (want.tries == MOST_TRIES) {
                    release(want);
                    each.remove();
                    continue;
                }
                if (want.tries++ == 0) {
                    want.holders.sort(Comparator.comparingInt(link -> link.unanswered));
                }
                Link holder = want.holders.remove(0);
                want.holders.add(holder);
                requests.computeIfAbsent(holder, unused -> new ArrayList<>()).add(entry.getKey());
                want.askAt = now
                        + (holder.contact.roundTripNanos() + RETRY_SLACK_NANOS)
                                * Math.max(1, 1 + want.tries - QUICK_TRIES);
            }
            dueAt = Math.min(dueAt, want.askAt);
        }
        return requests;
    }

    private static int release(Want want) {
        int bits = 0;
        for (Link holder : want.holders) {
            holder.offers--;
            bits |= holder.bit;
        }
        return bits;
    }
}
