package io.kith.simulator.measures;

/** Who handed a copy to its receiver. */
public enum Carrier {
    DIRECT,
    RELAYED,
    GATEWAY
}
