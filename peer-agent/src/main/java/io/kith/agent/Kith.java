package io.kith.agent;

import io.kith.agent.driver.WorldPeer;

/** Where a game starts. */
public final class Kith {
    private Kith() {}

    /** Joins with {@link JoinOptions#defaults}. */
    public static Peer join(String ticket) {
        return join(ticket, JoinOptions.defaults());
    }

    /**
     * Joins the world that the ticket names, and returns once the tracker has admitted the player. The player is out of
     * the world until its first {@link Peer#moveTo}.
     *
     * @throws JoinException if the ticket is malformed, expired or refused, or no tracker answers
     */
    public static Peer join(String ticket, JoinOptions options) {
        return WorldPeer.join(ticket, options);
    }
}
