package io.kith.simulator.platform;

/** Is told of all traffic that counts towards a run's figures, in bytes on the wire. */
public interface Meter {
    void gatewayCopies(int copies);

    /** From any service to a player. */
    void serverBytes(long bytes);

    /** Anything but updates, from anyone. */
    void controlBytes(long bytes);
}
