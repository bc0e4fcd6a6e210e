package io.kith.gateway.fanout;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.rpc.GatewayTotal;
import java.util.ArrayList;
import java.util.List;

/** The game's bytes that were sent for each source, as running totals for the ledger. */
final class Usage {
    /** The ledger forgets a tally that is idle for a day and would count it anew, so an idle one starts afresh. */
    private static final long LONGEST_IDLE_NANOS = seconds(3600);

    private final List<Tally> grown = new ArrayList<>();
    private long tallies;

    /** One source's total, for as long as it is in one world. */
    static final class Tally {
        private final String player;
        private long number;
        private long grewAt;
        private long bytes;
        private long takenBytes;

        private Tally(long number, String player) {
            this.number = number;
            this.player = player;
        }

        long number() {
            return number;
        }

        String player() {
            return player;
        }
    }

    Tally open(String player) {
        return new Tally(++tallies, player);
    }

    void add(Tally tally, long bytes, long now) {
        if (bytes == 0) {
            return;
        }
        if (tally.bytes == tally.takenBytes) {
            grown.add(tally);
            if (now - tally.grewAt > LONGEST_IDLE_NANOS) {
                tally.number = ++tallies;
                tally.bytes = 0;
                tally.takenBytes = 0;
            }
        }
        tally.grewAt = now;
        tally.bytes += bytes;
    }

    List<GatewayTotal> take() {
        List<GatewayTotal> totals = new ArrayList<>(grown.size());
        for (Tally tally : grown) {
            tally.takenBytes = tally.bytes;
            totals.add(GatewayTotal.newBuilder()
                    .setTally(tally.number)
                    .setPlayer(tally.player)
                    .setBytes(tally.bytes)
                    .build());
        }
        grown.clear();
        return totals;
    }
}
