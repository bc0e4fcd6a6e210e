package io.kith.simulator.broadcast;

/** The players of a run, under one protocol. */
interface Population {
    void broadcast(int origin, byte[] payload);

    void crash(int player);
}
