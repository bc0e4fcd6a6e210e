package io.kith.tracker.replicas;

import io.kith.tracker.loop.Addresses;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Keeps this replica's lease alive, and knows which others are. */
@Component
final class Heartbeat {
    private static final Logger LOG = LoggerFactory.getLogger(Heartbeat.class);

    /** Every lease runs out while PostgreSQL is down. When it is back, owners get this long to renew theirs. */
    private static final Duration GRACE = LeaseStore.LEASE.multipliedBy(2);

    final UUID id = UUID.randomUUID();

    private final LeaseStore leases;
    private final Addresses addresses;
    private final Peers peers;
    private volatile boolean beating;
    private volatile long steadyAtNanos = System.nanoTime();
    private boolean failing;
    private boolean stopped;

    Heartbeat(LeaseStore leases, Addresses addresses, Peers peers) {
        this.leases = leases;
        this.addresses = addresses;
        this.peers = peers;
    }

    /** Whether the last renewal worked. */
    boolean beating() {
        return beating;
    }

    /** Whether a lease that has run out means that its holder is gone. */
    boolean steady() {
        return beating && System.nanoTime() - steadyAtNanos >= 0;
    }

    synchronized void beat() {
        if (stopped) {
            return;
        }
        long startNanos = System.nanoTime();
        try {
            List<UUID> alive = leases.renew(id, addresses.replica().getTarget());
            if (failing || (beating && System.nanoTime() - startNanos > LeaseStore.LEASE.toNanos() / 2)) {
                LOG.info("PostgreSQL answers again");
                steadyAtNanos = System.nanoTime() + GRACE.toNanos();
            }
            failing = false;
            beating = true;
            if (steady()) {
                peers.keepOnly(alive, startNanos);
            }
        } catch (DataAccessException failure) {
            if (!failing) {
                LOG.warn(
                        "The lease cannot be renewed; this replica goes on serving its worlds: {}",
                        failure.getMostSpecificCause().getMessage());
            }
            failing = true;
            beating = false;
        }
    }

    synchronized void resign() {
        stopped = true;
        beating = false;
        try {
            leases.resign(id);
        } catch (DataAccessException failure) {
            LOG.warn(
                    "The lease could not be given back, and will run out: {}",
                    failure.getMostSpecificCause().getMessage());
        }
    }
}
