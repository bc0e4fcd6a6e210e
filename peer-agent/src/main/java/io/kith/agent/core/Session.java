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

    /** Where nothing but datagrams and time has come, the owner may try this first: true spares it {@link #advance}. */
    default boolean keepsSending(long now) {
        return false;
    }

    long dueAt();

    /** Starts to leave. Keep driving the session until {@link #isGone}. */
    void leave(long now);

    boolean isGone();
}
