package io.kith.tracker.core;

import io.kith.protocol.Limits;
import io.kith.protocol.rpc.Detour;
import io.kith.protocol.rpc.Traffic;

/** What a world's agents say that they have sent since this tracker took it on, in the game's bytes. */
final class TrafficTotals {
    /** Agents are not trusted, and one report must not be able to overflow a total. */
    private static final long MOST_BYTES_IN_A_REPORT = 1L << 32;

    private static final int MOST_DETOURED = Limits.RECEIVERS * Limits.CHANNELS;

    private long directBytes;
    private long relayedBytes;
    private long gatewayBytes;

    WorldCensus.Bytes bytes() {
        return new WorldCensus.Bytes(directBytes, relayedBytes, gatewayBytes);
    }

    void add(Player player, Traffic report) {
        directBytes += plausible(report.getDirectBytes(), MOST_BYTES_IN_A_REPORT);
        relayedBytes += plausible(report.getRelayedBytes(), MOST_BYTES_IN_A_REPORT);
        gatewayBytes += plausible(report.getGatewayBytes(), MOST_BYTES_IN_A_REPORT);
        player.leases = (int) plausible(report.getLeases(), MOST_DETOURED);
        int named = 0;
        for (Detour detour : report.getDetoursList()) {
            named += Math.max(1, detour.getReceiversCount());
        }
        player.detours = player.watched && named <= MOST_DETOURED ? report.getDetoursList() : null;
    }

    private static long plausible(long value, long most) {
        return value >= 0 && value <= most ? value : 0;
    }
}
