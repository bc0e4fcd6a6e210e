package io.kith.agent.core;

import java.net.InetSocketAddress;

/**
 * An {@link Agent} and whatever introduces it to others: a world's services, or a room. After any input to either, and
 * at {@link #dueAt}, the owner calls {@link #advance}.
 */
public interface Session {
    Agent agent();

    default void receive(InetSocketAddress from, byte[] datagram, int length, long now) {
        agent().receive(from, datagram, length, now);
    }

    /** Sends an event to everyone, this player included. */
    void broadcast(byte[] payload, long now);

    void advance(long now);

    long dueAt();

    /** Starts to leave. Keep driving the session until {@link #isGone}. */
    void leave(long now);

    boolean isGone();
}
