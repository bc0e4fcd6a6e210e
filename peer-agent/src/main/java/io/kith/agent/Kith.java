package io.kith.agent;

import io.kith.agent.driver.RoomPeer;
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
     * <p>Given the text of an {@link Invite} instead, it joins that room, and what it returns is a {@link Room}.
     *
     * @throws JoinException if the ticket is malformed, expired or refused, or no tracker answers
     */
    public static Peer join(String ticket, JoinOptions options) {
        return Invite.isMeant(ticket)
                ? join(Invite.parse(ticket), RoomOptions.defaults().withAgent(options))
                : WorldPeer.join(ticket, options);
    }

    /** Hosts with {@link RoomRules#defaults}. */
    public static Room host(RoomOptions options) {
        return host(options, RoomRules.defaults());
    }

    /**
     * Makes a room, with this player as its first host. <b>Members see each other's IP addresses.</b>
     *
     * @throws JoinException if the address cannot be listened on, or the rules name a gateway that does not admit the room
     */
    public static Room host(RoomOptions options, RoomRules rules) {
        return RoomPeer.host(options, rules);
    }

    /** Joins with {@link RoomOptions#defaults}. */
    public static Room join(Invite invite) {
        return join(invite, RoomOptions.defaults());
    }

    /**
     * Joins a room, and returns once its host has admitted the player. <b>Members see each other's IP addresses.</b>
     *
     * @throws JoinException if the invite has been revoked, the host refuses, or no member answers
     */
    public static Room join(Invite invite, RoomOptions options) {
        return RoomPeer.join(invite, options);
    }
}
