package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.mesh.Contact;
import io.kith.protocol.rpc.Reception;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides, from a receiver's reports, whether the path that it is on has failed. A path is in doubt from its first
 * update, and from each stall, until the receiver says that updates flow; it has failed once two updates that should
 * have been answered by now have not been. So silence is never a failure, and neither is one lost update.
 */
final class PathWatch {
    /** Queues on the uplinks along the way, and the receiver's timer. */
    private static final long SLACK_NANOS = millis(200);

    /** A first report waits for an update to ride with, and is in less of a hurry than a stall. */
    private static final long NEW_PATH_SLACK_NANOS = millis(450);

    /** How many updates a report of loss looks back over. */
    private static final int LOSS_WINDOW = 30;

    private @Nullable Contact via;
    private int since;
    private int latest;
    private boolean inDoubt;
    private int doubtedFrom;
    private long slackNanos;
    private boolean lossy;

    /**
     * Notes that an update left for the receiver.
     *
     * @param via the receiver itself or its relay; null for the gateway, which is not watched
     */
    void sent(int sequence, @Nullable Contact via) {
        boolean moved = !Objects.equals(via, this.via);
        if (moved || sequence != latest + 1) {
            since = sequence;
            doubtedFrom = sequence;
            inDoubt = via != null && (inDoubt || moved);
            slackNanos = NEW_PATH_SLACK_NANOS;
            lossy = false;
        }
        this.via = via;
        latest = sequence;
    }

    void report(Reception reception) {
        int onThisPath = reception.getSequence() - since;
        if (via == null) {
            return;
        }
        switch (reception.getState()) {
            case STATE_FLOWING -> inDoubt &= onThisPath < 0;
            case STATE_STALLED -> {
                if (onThisPath >= 0 || !inDoubt) {
                    inDoubt = true;
                    doubtedFrom = onThisPath >= 0 ? reception.getSequence() + 1 : since;
                    slackNanos = onThisPath >= 0 ? SLACK_NANOS : NEW_PATH_SLACK_NANOS;
                }
            }
            case STATE_LOSSY -> lossy = onThisPath >= LOSS_WINDOW;
            default -> {}
        }
    }

    /** The player that the path goes through, or ends at if it is direct, when it has failed; otherwise null. */
    @Nullable
    Contact failure(SendTimes sendTimes, long roundTripNanos, long now) {
        boolean overdue = inDoubt
                && latest - doubtedFrom >= 1
                && now - sendTimes.of(doubtedFrom + 1) > roundTripNanos + slackNanos;
        if (!overdue && !lossy) {
            return null;
        }
        Contact failed = via;
        via = null;
        inDoubt = false;
        lossy = false;
        return failed;
    }

    boolean isSettled() {
        return !inDoubt && !lossy;
    }
}
