package io.kith.agent;

/** How an update travels from its source to one receiver. */
public enum Path {
    DIRECT,
    /** Through another player, who cannot read or alter it. */
    RELAYED,
    /** Through the studio's gateway, which cannot read it. */
    GATEWAY
}
