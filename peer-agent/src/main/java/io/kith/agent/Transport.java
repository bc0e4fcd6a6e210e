package io.kith.agent;

/** How a player reaches its world's gateway. */
public enum Transport {
    /** No gateway answers: the player has only just joined, or is cut off. Direct paths may still work. */
    NONE,

    UDP,

    /** UDP is blocked. Everything takes the gateway, the player lends nothing, and a lost packet stalls the rest. */
    TLS
}
