package io.kith.simulator.baselines;

import io.kith.agent.source.Assignment;
import java.util.random.RandomGenerator;

/** The paper's three ways of choosing which receivers a relay is given (its section III-B3). */
public enum AssignmentMethod {
    RANDOM,
    /** Those farthest from the source. */
    SOURCE_RTT,
    /** Those for whom the whole path is shortest. Kith ships this one. */
    WHOLE_PATH;

    Assignment create(RandomGenerator random) {
        // The first two say nothing about relays, so their costs are too small to sway the choice of one.
        return switch (this) {
            case RANDOM -> (relay, recipient) -> random.nextDouble();
            case SOURCE_RTT ->
                (relay, recipient) -> 1 / (1 + recipient.contact().roundTripNanos() / 1e6);
            case WHOLE_PATH -> Assignment.WHOLE_PATH;
        };
    }
}
