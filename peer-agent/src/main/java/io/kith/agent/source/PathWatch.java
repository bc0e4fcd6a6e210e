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

    /** The part of what was sent that must arrive. */
    private static final double LEAST_ARRIVING = 2.0 / 3;
    /** How much later than its round trips promise a relay may be: its own queue may hold a copy for about half of this. */
    private static final long LATE_SLACK_NANOS = millis(350);

    private @Nullable Contact via;
    private int since;
    private int latest;
    private boolean inDoubt;
    private int doubtedFrom;
    private long slackNanos;
    private boolean poor;
    /** The lowest share of updates that the receiver has been sent lately, and when. */
    private double share = 1;

    private int sharedAt;

    /**
     * Notes an update, also one that the receiver is not sent because it gets only a {@code share} of them.
     *
     * @param via the receiver itself or its relay; null for the gateway, which is not watched
     */
    void sent(int sequence, @Nullable Contact via, double share) {
        if (share <= this.share || sequence - sharedAt > 2 * LOSS_WINDOW) {
            this.share = share;
            sharedAt = sequence;
        }
        boolean moved = !Objects.equals(via, this.via);
        if (moved || sequence != latest + 1) {
            since = sequence;
            doubtedFrom = sequence;
            inDoubt = via != null && (inDoubt || moved);
            slackNanos = NEW_PATH_SLACK_NANOS;
            poor = false;
        }
        this.via = via;
        latest = sequence;
    }

    /** @param detourNanos how much longer the path should take than the shortest there may be */
    void report(Reception reception, long detourNanos) {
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
            case STATE_LOSSY ->
                poor |= onThisPath >= LOSS_WINDOW && reception.getArrivedPercent() < 100 * LEAST_ARRIVING * share;
            case STATE_LATE -> {
                inDoubt &= onThisPath < 0;
                poor |= onThisPath >= 0 && millis(reception.getLateMillis()) - LATE_SLACK_NANOS > detourNanos;
            }
            default -> {}
        }
    }

    /** The player that the path goes through, or ends at if it is direct, when it has failed; otherwise null. */
    @Nullable
    Contact failure(SendTimes sendTimes, long roundTripNanos, long now) {
        if (via != null && via.isBackedUp()) {
            // What has not left yet cannot have been answered.
            doubtedFrom = latest;
        }
        int second = doubtedFrom + 2 * (int) Math.ceil(1 / share) - 1;
        boolean overdue = inDoubt && latest - second >= 0 && now - sendTimes.of(second) > roundTripNanos + slackNanos;
        if (!overdue && !poor) {
            return null;
        }
        Contact failed = via;
        via = null;
        inDoubt = false;
        poor = false;
        return failed;
    }

    boolean isSettled() {
        return !inDoubt && !poor;
    }
}
