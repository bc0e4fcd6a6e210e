package io.kith.simulator.measures;

import io.kith.simulator.workload.Channel;
import io.kith.simulator.workload.Player;
import io.kith.simulator.workload.Position;
import io.kith.simulator.workload.Workload;

/** The workload's truth, less the players who are down after a crash. */
final class Presence {
    private final Workload workload;

    /** The end of time for a player who is down. */
    private final long[] aliveSince;

    Presence(Workload workload) {
        this.workload = workload;
        aliveSince = new long[workload.players().size()];
    }

    int players() {
        return aliveSince.length;
    }

    void setAliveSince(int player, long time) {
        aliveSince[player] = time;
    }

    boolean place(Channel channel, int player, long time, Position into) {
        return aliveSince[player] <= time && workload.place(channel, player, time, into);
    }

    /** Of all connected players together. */
    long uplinkBytesPerSecond(long time) {
        long sum = 0;
        for (Player player : workload.players()) {
            if (player.isConnected(time) && aliveSince[player.index()] <= time) {
                sum += player.uplinkBytesPerSecond();
            }
        }
        return sum;
    }
}
