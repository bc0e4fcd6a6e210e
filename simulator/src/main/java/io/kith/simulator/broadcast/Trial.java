package io.kith.simulator.broadcast;

import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.network.Network;
import io.kith.simulator.workload.Player;
import java.util.List;

/**
 * One run of one protocol.
 *
 * @param probability for the baselines that have one
 */
public record Trial(Protocol protocol, double probability, World world, Load load, Faults faults, long seed) {
    /** A player's site is its index. */
    public record World(List<Player> players, Network.Delay delay, Sharing sharing) {}

    /** Events come at even intervals, each from a random player. */
    public record Load(int events, double perSecond, int payloadBytes) {
        public static final int SMALLEST_PAYLOAD_BYTES = Integer.BYTES;
    }

    /**
     * Shares of packets or of players.
     *
     * @param crash those with the most links, all at once, halfway through
     * @param droppers those who offer their uplink, name the events that they hold, and forward none
     * @param freeRiders those who say that they lend nothing
     */
    public record Faults(double loss, double crash, double droppers, double freeRiders) {
        public static final Faults NONE = new Faults(0, 0, 0, 0);
    }

    public Spread play() {
        return new Performance(this).play();
    }

    int players() {
        return world.players.size();
    }
}
