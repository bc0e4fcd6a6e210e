package io.kith.simulator.run;

import io.kith.ledger.crediting.MemoryLedger;
import io.kith.simulator.measures.Figures;
import java.util.List;
import java.util.Map;

/**
 * What came of a run.
 *
 * @param players by the workload's index
 * @param requests every request for more copies that a relay answered, in order
 * @param drops what all agents threw away, by reason, and what full uplink queues did, as {@code uplink_queue}
 */
public record Outcome(
        Figures figures, List<Player> players, List<Request> requests, Map<String, Long> drops, MemoryLedger ledger) {

    /** How a player lent, the most that its agent sent in any one second, and its SCR at half time. */
    public record Player(Manner manner, long peakBytesPerSecond, double halfwayScr) {}

    /**
     * One answered request.
     *
     * @param source the index of the player who asked
     * @param relayScr the relay's system contribution ratio at that moment
     */
    public record Request(long at, int source, int relay, int asked, int granted, double relayScr) {
        public boolean isGrantedInFull() {
            return granted >= asked;
        }
    }
}
