package io.kith.agent.room;

import io.kith.agent.RoomEvent;
import io.kith.agent.core.Agent;

/** Keeps some of the uplink from the streams, for the room's own talk, and tells the game when they do not fit the rest. */
final class StreamShare {
    /** Bytes a second, for each member. */
    private static final int HOST_RESERVE = 600;

    private static final int MEMBER_RESERVE = 150;

    /** A smaller change in how much of a stream gets out is not worth an event. */
    private static final double NOTABLE_SHARE = 0.05;

    private final Agent agent;
    private final RoomGame game;
    private double told = 1;

    StreamShare(Agent agent, RoomGame game) {
        this.agent = agent;
        this.game = game;
    }

    void reserve(int members, boolean hosting) {
        agent.mesh().uplink().reserve(members * (hosting ? HOST_RESERVE : MEMBER_RESERVE));
    }

    void tellOfThinning() {
        double share = agent.outbox().sentShare();
        if (Math.abs(share - told) >= NOTABLE_SHARE || (share == 1 && told < 1)) {
            told = share;
            game.onEvent(new RoomEvent.Thinned(share));
        }
    }
}
