package io.kith.simulator.baselines;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.source.LeaseAhead;
import io.kith.tracker.core.Tuning;

/**
 * The paper's three parameters.
 *
 * @param candidates K, the relay candidates that a source keeps
 * @param offers L, the candidates that the tracker offers at a time
 * @param slotNanos T_h, how long a relay's grants stand
 */
public record PaperSettings(int candidates, int offers, long slotNanos) {
    public static final PaperSettings DEFAULTS = new PaperSettings(LeaseAhead.CANDIDATES, Tuning.OFFERS, seconds(3));
}
