package io.kith.agent.receiver;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Remote;
import io.kith.protocol.rpc.Reception;
import io.kith.protocol.wire.SealedUpdate;
import org.jspecify.annotations.Nullable;

/**
 * Watches one stream arrive, and says when the source should hear about it. Only changes are reported, so a stream
 * that flows well costs nothing.
 */
final class FlowWatch {
    private static final long SHORTEST_STALL_NANOS = millis(250);
    /** Unless the stream is so slow that this would be shorter than its own interval. */
    private static final long LONGEST_STALL_NANOS = millis(500);
    /** Three lost in a row, and time for the third to be late. */
    private static final double STALL_INTERVALS = 3.5;
    /** A longer gap is silence, and says little of the stream's rate. */
    private static final int LONGEST_GAP_INTERVALS = 3;

    private static final int LOSS_WINDOW = 30;
    /** Far beyond what two lossy hops lose by chance. */
    private static final double TOO_LOSSY = 1.0 / 3;
    /** Updates may be missing because they were never sent, so a complaint that changes nothing is repeated seldom. */
    private static final int WINDOWS_BETWEEN_COMPLAINTS = 8;

    private static final int LATE_MILLIS = 200;
    private static final int LATE_IN_A_ROW = 5;
    /** The two clocks may drift apart by this much. */
    private static final double DRIFT = 2e-4;

    private @Nullable Remote via;
    private boolean flowing;
    private boolean overtaken;
    private int highest;
    private long heardAt;
    private long intervalNanos = millis(100);

    private int windowStart;
    private int windowCount;
    private int arrivedPercent;
    private int lossyWindows;

    /** A lag is our clock at arrival less the source's at sending, so only differences between lags mean anything. */
    private double leastLagMillis = Double.POSITIVE_INFINITY;

    private int lateMillis;
    private int toldLateMillis;
    private int lateInARow;

    /** Notes an authentic update that has not come before. Null if there is nothing to say. */
    Reception.@Nullable State onUpdate(SealedUpdate update, Remote via, long now) {
        int sequence = update.sequence();
        if (this.via != null && sequence - highest < 0) {
            // The source tried another path for a moment, and now waits to hear that it is back on this one.
            overtaken |= !via.equals(this.via);
            windowCount++;
            return null;
        }
        boolean moved = !via.equals(this.via);
        boolean fresh = moved || !flowing || overtaken;
        overtaken = false;
        if (!moved) {
            intervalNanos += (Math.min(now - heardAt, LONGEST_GAP_INTERVALS * intervalNanos) - intervalNanos) / 8;
        }
        boolean late = isLate((int) (now / millis(1)) - update.sentMillis(), moved, now);
        boolean lossy = isLossy(sequence, fresh);
        this.via = via;
        flowing = true;
        highest = sequence;
        heardAt = now;
        if (!(via instanceof Contact)) {
            return null;
        }
        if (late) {
            return Reception.State.STATE_LATE;
        }
        return fresh ? Reception.State.STATE_FLOWING : lossy ? Reception.State.STATE_LOSSY : null;
    }

    /** When the stream counts as stopped, unless more comes. */
    long stallsAt() {
        long longest = Math.max(LONGEST_STALL_NANOS, intervalNanos + SHORTEST_STALL_NANOS);
        return heardAt + Math.max(SHORTEST_STALL_NANOS, Math.min(longest, (long) (STALL_INTERVALS * intervalNanos)));
    }

    /** Returns whether the source should hear of it. The gateway has no path behind it to fall back to. */
    boolean stall() {
        flowing = false;
        return via instanceof Contact;
    }

    boolean isFlowing() {
        return flowing;
    }

    Reception.Builder report(Reception.State state) {
        return Reception.newBuilder()
                .setState(state)
                .setSequence(highest)
                .setArrivedPercent(state == Reception.State.STATE_LOSSY ? arrivedPercent : 0)
                .setLateMillis(state == Reception.State.STATE_LATE ? lateMillis : 0);
    }

    private boolean isLossy(int sequence, boolean fresh) {
        int span = sequence - windowStart;
        if (!fresh && span < LOSS_WINDOW) {
            windowCount++;
            return false;
        }
        boolean lossy = !fresh && windowCount < span * (1 - TOO_LOSSY);
        arrivedPercent = lossy ? 100 * windowCount / span : 0;
        lossyWindows = lossy ? lossyWindows + 1 : 0;
        windowStart = sequence;
        windowCount = 1;
        return lossyWindows % WINDOWS_BETWEEN_COMPLAINTS == 1;
    }

    /** True each time that several updates running are well later than the source has been told of. */
    private boolean isLate(int lagMillis, boolean moved, long now) {
        leastLagMillis = Math.min(lagMillis, leastLagMillis + DRIFT * (now - heardAt) / 1e6);
        int latest = (int) (lagMillis - leastLagMillis);
        toldLateMillis = moved ? 0 : Math.min(toldLateMillis, latest);
        lateMillis = lateInARow == 0 ? latest : Math.min(lateMillis, latest);
        lateInARow = moved || latest < toldLateMillis + LATE_MILLIS ? 0 : lateInARow + 1;
        if (lateInARow < LATE_IN_A_ROW) {
            return false;
        }
        lateInARow = 0;
        toldLateMillis = lateMillis;
        return true;
    }
}
