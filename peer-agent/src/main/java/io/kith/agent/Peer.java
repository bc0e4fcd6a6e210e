package io.kith.agent;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One player in one world. Any thread may call any method; {@link #moveTo} and {@link #publish} never block. */
public interface Peer extends AutoCloseable {
    /** The player's id, as the backend gave it. */
    String player();

    String world();

    /** The names of the world's channels. */
    Set<String> channels();

    /** Sets what is called for each update, replacing any earlier listener. No update is delivered twice. */
    void onUpdate(Consumer<Update> listener);

    /** Sets what is called when a player comes within a channel's radius. */
    void onEnter(Consumer<Neighbour> listener);

    /** Sets what is called when a player goes out of a channel's radius, steps out or leaves. */
    void onLeave(Consumer<Neighbour> listener);

    /**
     * Sets what is called, once, if the tracker ends this join: by ejection, say. The peer is then closed. A tracker
     * that is merely down ends nothing.
     */
    void onEnd(Consumer<JoinException> listener);

    /** Says where the player is. Call it as often as you like: only changes of course are sent. */
    void moveTo(double x, double y, double z);

    default void moveTo(double x, double y) {
        moveTo(x, y, 0);
    }

    /** Takes the player out of the world until the next {@link #moveTo}, as when dead or loading. It still lends. */
    void stepOut();

    /**
     * Sends a copy of {@code payload}, unreliably, to every player within the channel's radius.
     *
     * @return false, with nothing sent, if the stream is over the channel's top rate, the player may not publish there,
     *     the agent's thread is far behind, or the peer is closed
     * @throws IllegalArgumentException if the world has no such channel, or the payload is over 1,024 bytes
     */
    boolean publish(String channel, byte[] payload);

    /** Whether the backend lets this player publish on a channel now. It can change that at any time. */
    boolean mayPublish(String channel);

    /** Stops a player's updates on a channel, at their source, until {@link #unmute}. The player need not be near. */
    void mute(String player, String channel);

    void unmute(String player, String channel);

    /**
     * Holds what this player receives to about this rate, by doing without the farthest players' streams, on the
     * channels of the lowest priority first. 0, the default, is no cap.
     */
    void capDownlink(int kbps);

    /**
     * Sends a copy of {@code payload} to every player of the world or the room, this one included.
     *
     * @return false, with nothing sent, past two events a second with bursts of ten, or if the peer is closed
     * @throws IllegalArgumentException if the payload is over 768 bytes
     */
    boolean broadcast(byte[] payload);

    /** Sets what is called for each event. None is delivered twice, and they may come in any order. */
    void onBroadcast(Consumer<Broadcast> listener);

    /**
     * Sends a copy of {@code payload} to one player who is in range on any channel, or in a group or room with this
     * one. It never blocks. The result completes once the other game has taken a reliable message, or once any other is
     * on its way, and else fails with a {@link SendException}. That happens on the network's thread, so a stage that
     * may block must be an async one.
     *
     * @throws IllegalArgumentException if there is no such channel, or the payload is over {@link Delivery#mostBytes}
     */
    CompletableFuture<@Nullable Void> send(String player, String channel, byte[] payload, Delivery delivery);

    /** Sets what is called for each message to this player. Reliable ones wait until there is a listener. */
    void onMessage(Consumer<Message> listener);

    /** Runs the callbacks that are waiting, on this thread, and returns how many. Needs {@link JoinOptions#withPolling}. */
    int poll();

    /** Who gets this player's updates on a channel now, and how. */
    List<Receiver> receivers(String channel);

    /** How the player reaches the gateway now. */
    Transport transport();

    /** Sets what is called when that changes, as when UDP turns out to be blocked. */
    void onTransport(Consumer<Transport> listener);

    PeerStats stats();

    /** Leaves. Gives notice to those it relays for and sends its last receipts, which takes 3 s at the most. */
    @Override
    void close();
}
