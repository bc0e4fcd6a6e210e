package io.kith.simulator.broadcast;

import java.util.Locale;

/** How events are spread. All but the first are baselines. */
public enum Protocol {
    DEFAULT,
    FLOOD,
    PROBABILISTIC,
    FIXED_PROBABILITY,
    FIXED_FANOUT;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public boolean hasProbability() {
        return this == PROBABILISTIC || this == FIXED_PROBABILITY;
    }
}
