package io.kith.simulator.network;

/** The versions of IP that a host speaks. */
public enum Families {
    IPV4,
    IPV6,
    BOTH
}
