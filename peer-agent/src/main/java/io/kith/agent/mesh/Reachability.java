package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.seconds;

/** Whether this player's own network is what keeps others away, as a symmetric NAT does: then it makes a poor relay. */
public final class Reachability {
    private static final long REVIEW_NANOS = seconds(2);
    private static final int FEWEST_FAILURES = 4;
    /** Contacts who have crashed or are walled in themselves never come near this many for each one reached. */
    private static final int FAILURES_FOR_EACH_REACHED = 2;

    private long reviewAt;
    private boolean walledIn;

    public boolean isWalledIn() {
        return walledIn;
    }

    public void tick(Mesh mesh, long now) {
        if (now < reviewAt) {
            return;
        }
        reviewAt = now + REVIEW_NANOS;
        int reached = 0;
        int failed = 0;
        for (Contact contact : mesh.contacts()) {
            reached += contact.isReachable() ? 1 : 0;
            failed += contact.isOutOfReach(now) ? 1 : 0;
        }
        walledIn = failed >= Math.max(FEWEST_FAILURES, FAILURES_FOR_EACH_REACHED * reached);
    }
}
