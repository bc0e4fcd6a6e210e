package io.kith.agent.source;

import io.kith.agent.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives every receiver of a stream a path, from what is ready now, so that the gateway is left as few as can be. */
final class PathChoice {
    /** Those who are direct stay so. After them, far receivers gain most from missing the gateway's detour. */
    private static final Comparator<Recipient> FIRST_FOR_DIRECT = (one, other) -> (one.path == Path.DIRECT)
                    != (other.path == Path.DIRECT)
            ? (one.path == Path.DIRECT ? -1 : 1)
            : Long.compare(other.contact().roundTripNanos(), one.contact().roundTripNanos());

    private final List<Recipient> direct = new ArrayList<>();

    /**
     * Sets each {@link Recipient#path} and {@link Lease#inUse}, within {@code slots} copies on the source's uplink.
     *
     * @return the share of their updates that direct receivers can be sent: under 1 only with no gateway to take the rest
     */
    double choose(List<Recipient> audience, List<Lease> leases, int slots, boolean hasGateway, long now) {
        int free = slots;
        for (int i = 0; i < leases.size(); i++) {
            leases.get(i).settle();
        }
        for (int i = 0; i < leases.size(); i++) {
            Lease lease = leases.get(i);
            lease.inUse = served(lease) > 1
                    || (!lease.carried.isEmpty() && !lease.carried.get(0).canGoDirect(now));
            free -= lease.inUse ? 1 : 0;
        }
        while (true) {
            boolean unreachable = sort(audience, now);
            double wanted = 0;
            for (int i = 0; i < direct.size(); i++) {
                wanted += direct.get(i).copies();
            }
            // The gateway's copy, or with no gateway the one that the rest take turns at.
            boolean overflows = wanted > free + Recipient.ROUNDING || (unreachable && hasGateway);
            if (free < (overflows ? 1 : 0) && free < slots) {
                leases.stream()
                        .filter(PathChoice::isInUse)
                        .min(Comparator.comparingInt(PathChoice::served))
                        .ifPresent(least -> least.inUse = false);
                free++;
            } else if (overflows && hasGateway) {
                direct.sort(FIRST_FOR_DIRECT);
                sendDirectly(free - 1);
                return 1;
            } else {
                sendDirectly(wanted);
                return overflows ? free / wanted : 1;
            }
        }
    }

    static boolean isInUse(@Nullable Lease lease) {
        return lease != null && lease.inUse;
    }

    /** Gives a path to those who have no choice, and lists the rest. True if any has only the gateway. */
    private boolean sort(List<Recipient> audience, long now) {
        direct.clear();
        boolean unreachable = false;
        for (int i = 0; i < audience.size(); i++) {
            Recipient recipient = audience.get(i);
            if (isInUse(recipient.own)) {
                recipient.path = Path.DIRECT;
            } else if (isInUse(recipient.ready)) {
                recipient.path = Path.RELAYED;
            } else if (recipient.canGoDirect(now)) {
                direct.add(recipient);
            } else {
                recipient.path = Path.GATEWAY;
                unreachable = true;
            }
        }
        return unreachable;
    }

    private void sendDirectly(double copies) {
        double left = copies + Recipient.ROUNDING;
        for (int i = 0; i < direct.size(); i++) {
            Recipient recipient = direct.get(i);
            left -= recipient.copies();
            recipient.path = left >= 0 ? Path.DIRECT : Path.GATEWAY;
        }
    }

    private static int served(Lease lease) {
        return lease.carried.size() + (lease.relayIsReceiver() ? 1 : 0);
    }
}
