package io.kith.simulator.workload;

/** The unit of a round-trip matrix. */
public enum RoundTripUnit {
    MS(1),
    S(1000);

    private final double millis;

    RoundTripUnit(double millis) {
        this.millis = millis;
    }

    double toMillis(double value) {
        return value * millis;
    }
}
