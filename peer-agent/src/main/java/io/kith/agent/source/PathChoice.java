package io.kith.agent.source;

import io.kith.agent.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives every receiver of a stream a path, from what is ready now, so that the gateway is left as few as can be. */
final class PathChoice {
    /** Those who are direct stay so. After them, far receivers gain most from missing the gateway's detour. */
    private static final Comparator<Recipient> FIRST_FOR_DIRECT = Comparator.<Recipient, Boolean>comparing(
                    recipient -> recipient.path != Path.DIRECT)
            .thenComparing(recipient -> -recipient.contact().roundTripNanos());

    private PathChoice() {}

    /** Sets each {@link Recipient#path} and {@link Lease#inUse}, within {@code slots} copies on the source's uplink. */
    static void choose(List<Recipient> audience, List<Lease> leases, int slots, long now) {
        int leasesInUse = 0;
        for (Lease lease : leases) {
            lease.settle();
        }
        for (Lease lease : leases) {
            lease.inUse = served(lease) > 1
                    || (!lease.carried.isEmpty() && !lease.carried.get(0).canGoDirect(now));
            leasesInUse += lease.inUse ? 1 : 0;
        }
        while (true) {
            List<Recipient> direct = new ArrayList<>(audience.size());
            boolean gateway = false;
            for (Recipient recipient : audience) {
                if (isInUse(recipient.own)) {
                    recipient.path = Path.DIRECT;
                } else if (isInUse(recipient.ready)) {
                    recipient.path = Path.RELAYED;
                } else if (recipient.canGoDirect(now)) {
                    direct.add(recipient);
                } else {
                    recipient.path = Path.GATEWAY;
                    gateway = true;
                }
            }
            int free = slots - leasesInUse;
            if (gateway || direct.size() > free) {
                free--;
            }
            if (free < 0 && leasesInUse > 0) {
                leases.stream()
                        .filter(PathChoice::isInUse)
                        .min(Comparator.comparingInt(PathChoice::served))
                        .ifPresent(least -> least.inUse = false);
                leasesInUse--;
                continue;
            }
            if (direct.size() > free) {
                direct.sort(FIRST_FOR_DIRECT);
            }
            for (int i = 0; i < direct.size(); i++) {
                direct.get(i).path = i < free ? Path.DIRECT : Path.GATEWAY;
            }
            return;
        }
    }

    static boolean isInUse(@Nullable Lease lease) {
        return lease != null && lease.inUse;
    }

    private static int served(Lease lease) {
        return lease.carried.size() + (lease.relayIsReceiver() ? 1 : 0);
    }
}
