package io.kith.agent;

/** Who may see this player's IP address. The tighter of this and the world's own setting holds. */
public enum AddressSharing {
    ANYONE,
    FRIENDS,
    /** Everything to and from this player goes through the gateway. */
    NOBODY
}
