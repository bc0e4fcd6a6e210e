package relay;

import measure.Server;

/** A server that passes updates on, with the players who use it. They tell the {@link Load} of each copy that comes. */
interface Relay {
    String name();

    Server server();

    /** Returns once that many players are ready to publish to their receivers. */
    void arrange(Traffic traffic, int players);

    /** The array is reused once this returns. */
    void publish(int source, byte[] payload);
}
