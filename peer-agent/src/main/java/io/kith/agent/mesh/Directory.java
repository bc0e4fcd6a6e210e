package io.kith.agent.mesh;

import io.kith.protocol.rpc.Bridge;

/** Whoever introduces players to each other, as the agent sees it. Nothing waits for an answer. */
public interface Directory {
    /** Asks for relay candidates with at least this much to spare, or if it is {@code scarce}, to take from others. */
    void wantOffers(int bytesPerSecond, boolean scarce);

    /** Asks that a relay be introduced to this agent and to these receivers. */
    void bridge(Bridge bridge);

    /** Asks that this contact's standing and closeness be filled in, and kept fresh for a while. */
    void wantStanding(Contact contact, boolean urgently);
}
