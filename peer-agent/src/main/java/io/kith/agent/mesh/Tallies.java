package io.kith.agent.mesh;

/** Where the agent records what relays carried, in the game's own bytes. */
public interface Tallies {
    /** We gave a relay this much of our stream, counted once for each receiver. */
    void handed(Contact relay, int channel, int bytes);

    /** A relay brought us this much of a source's stream. */
    void received(Contact source, Contact relay, int channel, int bytes);

    /** We relayed this much of a source's stream. No ledger believes it, but a room's members keep their own accounts. */
    default void lent(Contact source, int bytes) {}
}
