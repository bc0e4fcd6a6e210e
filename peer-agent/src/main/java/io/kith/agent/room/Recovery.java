package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.time.Nanos;
import java.util.HashSet;
import java.util.Set;

/** A new host's search for the snapshot to go on from. It hears from the pulses who holds the newest, and fetches that. */
final class Recovery {
    /** A pulse from this long before the takeover was still sent after the last host's end. */
    private static final long FRESH_NANOS = millis(300);

    private static final long LONGEST_NANOS = seconds(3);

    /** A holder that has not sent it by then may be lying, so the next is asked too. */
    private static final long ASKING_NANOS = millis(400);

    private final Fellows fellows;
    private final Table table;
    private final Snapshots snapshots;
    private final boolean handedOver;
    private final long since;
    private final Set<Fellow> asked = new HashSet<>();
    private Stamp wanted = Stamp.NONE;
    private long askedAt = Nanos.LONG_AGO;
    private boolean done;

    /** @param handedOver the last host left politely, and so sent this member its newest first */
    Recovery(Fellows fellows, Table table, Snapshots snapshots, boolean handedOver, long now) {
        this.fellows = fellows;
        this.table = table;
        this.snapshots = snapshots;
        this.handedOver = handedOver;
        this.since = now;
    }

    boolean isDone() {
        return done;
    }

    /** True, once, when this member has the best snapshot that is to be had. */
    boolean finish(long now) {
        if (done || (search(now) && now - since < LONGEST_NANOS)) {
            return false;
        }
        done = true;
        snapshots.endorse();
        return true;
    }

    /** Whether a newer one may yet come. */
    private boolean search(long now) {
        int unheard = 0;
        boolean awaited = false;
        boolean offered = false;
        Fellow best = null;
        for (Fellow fellow : fellows.in(table.roll())) {
            Stamp stamp = Stamp.of(fellow.pulse);
            if (fellow.heardAt < since - FRESH_NANOS) {
                unheard++;
                awaited |= !fellow.isSilent(now) && fellow.askedAt != Nanos.NEVER;
            } else if (snapshots.isNewer(stamp, snapshots.stamp()) && !fellow.isSilent(now)) {
                offered = true;
                if (!asked.contains(fellow) && (best == null || snapshots.isNewer(stamp, Stamp.of(best.pulse)))) {
                    best = fellow;
                }
            }
        }
        if (best != null && (now - askedAt > ASKING_NANOS || snapshots.isNewer(Stamp.of(best.pulse), wanted))) {
            asked.add(best);
            askedAt = now;
            wanted = Stamp.of(best.pulse);
            fellows.send(best, RoomMessage.newBuilder().setWantSnapshot(true), now);
        }
        // Two members hold what was acknowledged, so one who has yet to answer hides nothing.
        return offered || (!handedOver && unheard >= Roll.HEIRS && awaited);
    }
}
