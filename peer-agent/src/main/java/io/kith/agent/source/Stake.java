package io.kith.agent.source;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.rpc.Thinned;
import io.kith.protocol.time.Nanos;

/**
 * What a lender puts up while a gateway's budget is thinning its stream. A player in a crowd has nothing to spare, so
 * it earns no credit, and the gateway cannot tell it from one who refuses to lend. One copy lent, out of the few that
 * it sends directly, buys priority for the many that the gateway carries: so here lending is what serves its own
 * stream best. A world with no budget never sees a stake.
 */
final class Stake {
    /** Credit takes about this long to reach the gateway, by way of receipts and the ledger. */
    private static final long LASTING_NANOS = seconds(30);
    /** One more copy is put up for each such share of the whole stream that is being lost. */
    private static final double LOSS_FOR_EACH_COPY = 0.25;

    private static final double MOST_SHARE = 0.5;

    /** The weight of each report. */
    private static final double GAIN = 0.2;

    private double dropped;
    private int channel;
    private long heardAt = Nanos.LONG_AGO;

    void onThinned(Thinned thinned, long now) {
        dropped = dropped(now) + GAIN * (Math.min(100, thinned.getDroppedPercent()) / 100.0 - dropped(now));
        channel = thinned.getChannel();
        heardAt = now;
    }

    /** Whole copies of the thinned stream, and never as many as it has with the gateway. */
    long bytesPerSecond(Outbox outbox, int uplinkBytesPerSecond, long now) {
        OutboundStream stream = dropped(now) == 0 ? null : outbox.stream(channel);
        if (stream == null) {
            return 0;
        }
        int cost = stream.copyBytesPerSecond();
        int slots = uplinkBytesPerSecond / cost;
        int withGateway = Math.max(0, stream.audienceCopies() - slots);
        double lost = dropped(now) * withGateway / Math.max(1, stream.audienceCopies());
        int copies = (int) Math.ceil(lost / LOSS_FOR_EACH_COPY);
        return (long) cost * Math.max(0, Math.min(copies, Math.min((int) (MOST_SHARE * slots), withGateway / 2)));
    }

    private double dropped(long now) {
        return dropped * Math.max(0, 1 - (now - heardAt) / (double) LASTING_NANOS);
    }
}
