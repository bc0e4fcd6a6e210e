package io.kith.gateway.budget;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.protocol.Limits;
import io.kith.protocol.time.TokenBucket;
import io.kith.protocol.wire.DatagramSink;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides which updates a world can afford. Four times a second it draws a line through the ranks: flows well above it
 * pass whole, flows below it keep only a floor, and the line sits where the total meets the budget. What is really
 * sent runs up a balance, which the next lines pay back, so errors in the forecast do not add up.
 */
public final class Budget {
    /** The share of its updates that the lowest flow keeps, unless floors would take over half of the budget. */
    private static final double FLOOR = 0.05;

    /** The span of rank over which a share climbs to 1, so that near equals fare about equally. */
    private static final double RAMP = 0.01;

    private static final int DECADES = 6;
    private static final long PERIOD_NANOS = millis(250);
    private static final int BISECTIONS = 24;

    // Balances, in seconds of budget.
    private static final double MOST_SAVED = 0.25;
    private static final double MOST_OWED = 2;
    private static final double OVERDRAFT = 0.25;

    /** What updates keep of the budget however much control has taken, since nobody may be cut off. */
    private static final double LEAST_FOR_UPDATES = 0.1;

    /** The most of the budget that goes on large tunnelled datagrams: the game's messages, and gossip. */
    private static final double MOST_FOR_TUNNELS = 0.5;

    /** Keys and acknowledgements fit in this, and streams wait on them. */
    private static final int SMALL_TUNNEL_BYTES = 128;

    private final List<Flow> flows = new ArrayList<>();
    private final Rate control = new Rate();
    private final Rate updateDatagrams = new Rate();
    private final Rate updateFrames = new Rate();
    private TokenBucket tunnels = new TokenBucket(0, 0);
    private double bytesPerSecond;
    private double balanceBytes;
    private long settledAt;
    private long plannedAt;
    private double line = Double.NEGATIVE_INFINITY;
    private double floor = FLOOR;

    /**
     * Orders flows by their channel's priority, and within one by their player's, which is from 0 to 1. Those who use
     * the gateway much all have priorities close to 0, so the scale is logarithmic: it is their ratios that differ.
     */
    public static double rank(int channelsBelow, double playerPriority) {
        return 2 * channelsBelow + Math.max(0, 1 + Math.log10(playerPriority) / DECADES);
    }

    /** Bytes on the wire; 0 is no limit. */
    public void limit(double newBytesPerSecond, long now) {
        if (!isLimited()) {
            balanceBytes = 0;
            settledAt = now;
            plannedAt = now;
        }
        bytesPerSecond = newBytesPerSecond;
        double share = MOST_FOR_TUNNELS * bytesPerSecond;
        tunnels = tunnels.resized(share, Math.max(share, Limits.DATAGRAM_BYTES), now);
    }

    public boolean isLimited() {
        return bytesPerSecond > 0;
    }

    /** Whether to send an update whose copies, as frames, come to this many bytes. */
    public boolean allows(Flow flow, double rank, long frameBytes, long now) {
        if (!isLimited()) {
            return true;
        }
        settle(now);
        if (now - plannedAt >= PERIOD_NANOS) {
            plan(now);
        }
        if (!flow.listed) {
            flow.listed = true;
            flows.add(flow);
        }
        flow.rank = rank;
        flow.demand.add(frameBytes);
        // A surge cannot wait for the next plan.
        boolean overdrawn = balanceBytes < -OVERDRAFT * bytesPerSecond;
        return flow.turns.take(overdrawn ? floor : share(rank, line));
    }

    /** Whether to pass on a tunnel frame of this size. What is passed on leaves that much less for updates. */
    public boolean allowsTunnel(int frameBytes, long now) {
        return !isLimited() || frameBytes <= SMALL_TUNNEL_BYTES || tunnels.take(frameBytes, now);
    }

    /** Accounts for a datagram that was sent. */
    public void spent(int wireBytes, DatagramSink.Load load) {
        if (isLimited()) {
            balanceBytes -= wireBytes;
            (load.updates() == 0 ? control : updateDatagrams).add(wireBytes);
            updateFrames.add(load.updateBytes());
        }
    }

    private void settle(long now) {
        double balance = balanceBytes + bytesPerSecond * (now - settledAt) / 1e9;
        balanceBytes = Math.max(-MOST_OWED * bytesPerSecond, Math.min(MOST_SAVED * bytesPerSecond, balance));
        settledAt = now;
    }

    private void plan(long now) {
        double periodSeconds = (now - plannedAt) / 1e9;
        plannedAt = now;
        List.of(control, updateDatagrams, updateFrames).forEach(rate -> rate.close(periodSeconds));
        double demand = 0;
        double latestDemand = 0;
        for (Flow flow : flows) {
            latestDemand += flow.demand.close(periodSeconds);
            flow.listed = flow.demand.perSecond() >= 1;
            demand += flow.demand.perSecond();
        }
        flows.removeIf(flow -> !flow.listed);

        // The averages lag behind a rise, and an overdraft favours flows by their timing, not by their rank.
        double rise = latestDemand > demand ? latestDemand / demand : 1;
        double affordable = affordableFrameBytes() / rise;
        floor = demand == 0 ? FLOOR : Math.min(FLOOR, affordable / 2 / demand);
        line = demand <= affordable ? Double.NEGATIVE_INFINITY : lineFor(affordable);
    }

    /** For the next second, which also evens the balance. Packing decides how much of a datagram is frames. */
    private double affordableFrameBytes() {
        double wireBytes =
                Math.max(LEAST_FOR_UPDATES * bytesPerSecond, bytesPerSecond + balanceBytes - control.perSecond());
        return wireBytes * (updateFrames.perSecond() + 1) / (updateDatagrams.perSecond() + 1);
    }

    private double lineFor(double affordable) {
        double low = -RAMP;
        double high = rank(Limits.CHANNELS, 0);
        for (int i = 0; i < BISECTIONS; i++) {
            double middle = (low + high) / 2;
            double cost = 0;
            for (Flow flow : flows) {
                cost += flow.demand.perSecond() * share(flow.rank, middle);
            }
            if (cost > affordable) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return high;
    }

    private double share(double rank, double atLine) {
        return Math.max(floor, Math.min(1, (rank - atLine) / RAMP));
    }
}
