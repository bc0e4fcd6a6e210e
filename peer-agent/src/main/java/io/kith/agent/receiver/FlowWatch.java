package io.kith.agent.receiver;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Remote;
import io.kith.protocol.rpc.Reception;
import org.jspecify.annotations.Nullable;

/**
 * Watches one stream arrive, and says when the source should hear about it. Only changes are reported, so a stream
 * that flows well costs nothing.
 */
final class FlowWatch {
    private static final long SHORTEST_STALL_NANOS = millis(250);
    private static final long LONGEST_STALL_NANOS = millis(500);

    /** Three lost in a row, and time for the third to be late. */
    private static final double STALL_INTERVALS = 3.5;

    private static final int LOSS_WINDOW = 30;

    /** Far beyond what two lossy hops lose by chance. */
    private static final double TOO_LOSSY = 1.0 / 3;

    private @Nullable Remote via;
    private boolean flowing;
    private int highest;
    private long heardAt;
    private long intervalNanos = millis(100);
    private int windowStart;
    private int windowCount;

    /** Notes an authentic update, even one that has come before by another path. Null if there is nothing to say. */
    Reception.@Nullable State onUpdate(int sequence, Remote via, long now) {
        if (this.via != null && sequence - highest < 0) {
            windowCount++;
            return null;
        }
        boolean fresh = !flowing || !via.equals(this.via);
        if (!fresh && sequence - highest == 1) {
            intervalNanos += (now - heardAt - intervalNanos) / 8;
        }
        this.via = via;
        flowing = true;
        highest = sequence;
        heardAt = now;
        int span = sequence - windowStart;
        if (!fresh && span < LOSS_WINDOW) {
            windowCount++;
            return null;
        }
        boolean lossy = windowCount < span * (1 - TOO_LOSSY);
        windowStart = sequence;
        windowCount = 1;
        if (!(via instanceof Contact)) {
            return null;
        }
        return fresh ? Reception.State.STATE_FLOWING : lossy ? Reception.State.STATE_LOSSY : null;
    }

    /** True, once, when a stream that a player was carrying stops. The gateway has no path behind it to fall back to. */
    boolean stalls(long now) {
        long patience =
                Math.max(SHORTEST_STALL_NANOS, Math.min(LONGEST_STALL_NANOS, (long) (STALL_INTERVALS * intervalNanos)));
        if (!flowing || now - heardAt < patience) {
            return false;
        }
        flowing = false;
        return via instanceof Contact;
    }

    boolean isFlowing() {
        return flowing;
    }

    int highest() {
        return highest;
    }
}
