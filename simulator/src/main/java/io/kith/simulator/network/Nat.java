package io.kith.simulator.network;

/** How a {@link Router} treats UDP, in the terms of RFC 4787. Every kind lets TCP out. */
public enum Nat {
    /** One public port for each host, wherever it sends. Only an address and port that it has sent to may answer. */
    HOME,

    /**
     * Like {@link #HOME}, but it also tracks a datagram that nobody asked for, as Linux does with no firewall. While it
     * remembers one, whatever goes out to that sender gets another port.
     */
    TRACKS_STRAYS,

    /** A new public port for each destination. */
    SYMMETRIC,

    /** No datagram passes, either way. */
    BLOCKS_UDP
}
