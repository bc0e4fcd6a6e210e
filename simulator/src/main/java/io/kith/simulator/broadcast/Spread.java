package io.kith.simulator.broadcast;

/**
 * How far a run's events got, and at what cost. Players who crash are left out of every figure but the bytes.
 *
 * @param coverage deliveries within 5 s, over events times living players
 * @param completeShare the players who got every event within 5 s, which is the study's coverage
 * @param repeatedDeliveries events that a player's game was given again
 * @param messages the copies that reached living players
 * @param payloadCopiesPerPlayer those copies, for each event and living player
 * @param bytesPerPlayer all that players and servers sent from the first event on, for each event and player
 * @param meanHops over deliveries to others than the origin
 * @param gatewayShare copies that the studio's servers sent, over deliveries
 */
public record Spread(
        String protocol,
        int players,
        int livingPlayers,
        int events,
        double coverage,
        double completeShare,
        long repeatedDeliveries,
        long messages,
        double payloadCopiesPerPlayer,
        double bytesPerPlayer,
        double meanHops,
        int maxLinks,
        double gatewayShare,
        Latency latencyMs) {

    /** From the call to the callback, over deliveries within 5 s. */
    public record Latency(double p50, double p95, double p99) {}
}
