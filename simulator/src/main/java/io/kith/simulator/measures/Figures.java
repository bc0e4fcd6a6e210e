package io.kith.simulator.measures;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run came to. Every share is of what was owed, and is 0 where nothing was.
 *
 * @param owedCopies one for each update and each player who had then been in range for a second
 * @param deliveredShare owed copies that reached the callback within a second
 * @param gatewayShare all copies that the gateway sent, owed or not
 * @param serverShare all bytes that the services sent to players, over {@code owedBytes}
 * @param peerRelayShare delivered copies that a player relayed
 * @param directShare delivered copies that came straight from their source
 * @param floorShare owed copies beyond all connected uplinks together
 * @param controlShare bytes of everything but updates, over {@code owedBytes}
 * @param firstUpdateMs of the state channel
 * @param spurtStarts null where nobody speaks
 * @param longestGapMs the longest that any receiver went without an update of a stream that it was owed
 * @param owedBytes the owed copies as lone datagrams, which is what a hosted relay would send
 * @param channels by name
 */
public record Figures(
        long owedCopies,
        double deliveredShare,
        double gatewayShare,
        double serverShare,
        double peerRelayShare,
        double directShare,
        double floorShare,
        double controlShare,
        Latency latencyMs,
        FirstUpdate firstUpdateMs,
        @Nullable SpurtStarts spurtStarts,
        long longestGapMs,
        long owedBytes,
        long serverBytes,
        Map<String, OfChannel> channels,
        Details details) {

    /**
     * The same figures for one channel. The channels' {@code serverBytes} add up to the run's.
     *
     * @param firstUpdateMs null for a voice, where it would time the speaker's silence
     * @param spurtStarts null for a steady stream
     */
    public record OfChannel(
            long owedCopies,
            double deliveredShare,
            double gatewayShare,
            double serverShare,
            double peerRelayShare,
            double directShare,
            Latency latencyMs,
            @Nullable FirstUpdate firstUpdateMs,
            @Nullable SpurtStarts spurtStarts,
            long longestGapMs,
            long owedBytes,
            long serverBytes) {}

    /** The first packets of spurts, by themselves. */
    public record SpurtStarts(long owedCopies, double deliveredShare, Latency latencyMs) {}

    /** From publishing to the callback, over every copy that arrived. */
    public record Latency(double p50, double p95, double p99) {}

    /** From coming into range to the first update. Infinite where that many visits saw none. */
    public record FirstUpdate(double p50, double p95) {}

    /**
     * The long lists behind the figures.
     *
     * @param gatewayShareBySecond from the start of play
     * @param latencyHistogram copies by their latency, in steps of {@link #LATENCY_STEP_MS}; the last has all the rest
     * @param sources by the player's index
     */
    public record Details(List<Double> gatewayShareBySecond, List<Long> latencyHistogram, List<Source> sources) {
        public static final int LATENCY_STEP_MS = 5;
    }

    /** What one player's stream owed, and how much of that arrived in time. */
    public record Source(long owedCopies, long deliveredCopies) {}
}
