package io.kith.tracker.core;

import io.kith.protocol.address.Candidates;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.Located;
import io.kith.protocol.rpc.OwnAddresses;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.ticket.RefusedException;
import io.kith.protocol.time.TokenBucket;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one player can be reached. Each change is news for all of its contacts and has them probe, so changes take
 * effect at a bounded rate: one that comes too soon waits, and the latest wins.
 */
final class Reachability {
    private final TokenBucket changes =
            new TokenBucket(Tuning.ADDRESS_CHANGES_PER_SECOND, Tuning.ADDRESS_CHANGES_BURST);
    private @Nullable Endpoint seen;
    private boolean overTls;
    private List<Endpoint> offered = List.of();
    private Candidates latest = Candidates.NONE;
    private @Nullable Candidates inForce;
    private boolean waiting;

    static void check(OwnAddresses offer) throws RefusedException {
        if (offer.getAddressesCount() > Candidates.MOST_OFFERED) {
            throw new RefusedException(
                    Refusal.REFUSAL_MALFORMED, "An agent offers at most " + Candidates.MOST_OFFERED + " addresses");
        }
    }

    void locate(Located report) {
        seen = report.getAddress();
        overTls = report.getOverTls();
        revise();
    }

    void offer(OwnAddresses offer) {
        offered = offer.getAddressesList();
        revise();
    }

    /** Puts a waiting change in force if it may be, and says whether it did. */
    boolean takeEffect(long now) {
        if (!waiting || !changes.take(1, now)) {
            return false;
        }
        waiting = false;
        inForce = latest;
        return true;
    }

    /** Whether a gateway has heard the player. */
    boolean located() {
        return seen != null;
    }

    boolean overTls() {
        return overTls;
    }

    /** Null until gateways have heard both, so that the two start to probe at the same time. */
    @Nullable
    List<Endpoint> shownTo(Reachability viewer) {
        return inForce == null || viewer.inForce == null ? null : inForce.shownTo(viewer.inForce);
    }

    private void revise() {
        if (seen != null) {
            latest = overTls ? Candidates.NONE : Candidates.of(seen, offered);
            waiting = !latest.equals(inForce);
        }
    }
}
