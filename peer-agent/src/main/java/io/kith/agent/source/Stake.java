package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.rpc.Thinned;
import io.kith.protocol.time.Nanos;

/**
 * What a lender puts up once a gateway's budget has thinned its stream. A player in a crowd has nothing to spare, so it
 * earns no credit, and the gateway cannot tell it from one who refuses to lend. One copy lent, out of the few that it
 * sends directly, buys priority for the many that the gateway carries: so here lending is what serves its own stream
 * best. A world with no budget never sees a stake.
 */
final class Stake {
    /** Priority is a ratio of totals, so it must be earned in the lulls too. Credit that starts with a rush comes late. */
    private static final long LASTING_NANOS = seconds(300);

    /** In proportion to what is taken, so that a small uplink ranks with a large one, and nobody outbids the others. */
    private static final double GATEWAY_COPIES_FOR_EACH = 10;

    private int channel;
    private long endsAt = Nanos.LONG_AGO;

    void onThinned(Thinned thinned, long now) {
        channel = thinned.getChannel();
        endsAt = now + LASTING_NANOS;
    }

    /** Whole copies of the thinned stream, and never the one that it sends to the gateway. */
    long bytesPerSecond(Outbox outbox, int uplinkBytesPerSecond, long now) {
        OutboundStream stream = now < endsAt ? outbox.stream(channel) : null;
        if (stream == null) {
            return 0;
        }
        int cost = stream.copyBytesPerSecond();
        int slots = uplinkBytesPerSecond / cost;
        long copies = Math.round((stream.audienceCopies() - slots) / GATEWAY_COPIES_FOR_EACH);
        return cost * Math.max(0, Math.min(copies, slots - 1));
    }
}
