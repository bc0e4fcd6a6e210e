package io.kith.agent;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * One player in a room: up to 64 players who all receive each other's streams, with no server. <b>Members see each
 * other's IP addresses</b>, and an invite shows those of up to three.
 *
 * <p>A player's id is its {@link PlayerKey#player}. A room has no positions, so {@link #moveTo} and {@link #stepOut} do
 * nothing. Any thread may call any method.
 */
public interface Room extends Peer {
    /** An invite that works now. It stops working when anyone is expelled or kicked, so ask again after that. */
    Invite invite();

    /** The player table, this player included, from the highest rank to the lowest. Empty once the room is closed. */
    List<Member> members();

    /** The host's id; empty for the moment between two hosts. */
    Optional<String> host();

    /** Whether this side of any split has a majority, without which nobody can be expelled or kicked. */
    boolean hasMajority();

    /** Sets what is called for each event, replacing any earlier listener. Events wait for the first listener. */
    void onEvent(Consumer<RoomEvent> listener);

    /**
     * Sets what the host asks whether a player with a good invite may join. Set it on every member, since any may
     * become the host. Without it the answer is yes, and with no answer in 30 s it is no.
     */
    void onJoinRequest(Consumer<Question<Applicant>> listener);

    /**
     * Sets what a panellist asks whether an interaction of a checked kind was fair. An answer of no, within 10 s, is a
     * vote to expel its player. Without a listener this member never votes so.
     */
    void onCheck(Consumer<Question<Interaction>> listener);

    /**
     * Replaces this player's attributes in the table.
     *
     * @throws IllegalArgumentException if they are past the limit of {@link RoomOptions#withAttributes}
     */
    void setAttributes(Map<String, String> attributes);

    /**
     * Tells every other member, reliably, that this player has begun an interaction.
     *
     * @return what to give to {@link #complete}
     * @throws IllegalArgumentException if the kind is not an id of at most 32 bytes, or the details are over 1,024
     * @throws IllegalStateException past 10 interactions a second, in bursts of 20
     */
    Interaction begin(String kind, byte[] details);

    /**
     * Tells every other member, reliably, how an interaction ended. If its kind is a checked one, the panel judges it.
     *
     * @throws IllegalArgumentException if the outcome is over 1,024 bytes, or the interaction is not one of the last
     *     256 that this player began and has yet to complete
     */
    void complete(Interaction begun, byte[] outcome);

    /** The latest snapshot that this member holds. Only the host and its two heirs are sure to have the newest. */
    Optional<Snapshot> snapshot();

    /**
     * As the host, saves the game's state for the next host.
     *
     * @return the snapshot's version, once two other members hold it or a later one (in a room of two, the other); it
     *     fails with {@link IllegalStateException} if this member is not the host, or ceases to be before then
     * @throws IllegalArgumentException if the state is over 60,000 bytes
     */
    CompletableFuture<Long> saveSnapshot(byte[] state);

    /**
     * As the host, stops or resumes admitting players. The next host inherits it.
     *
     * @return fails with {@link IllegalStateException} if this member is not the host
     */
    CompletableFuture<Void> setLocked(boolean locked);

    /**
     * As the host, expels a player without a vote.
     *
     * @return fails with {@link IllegalStateException}, which says why, if the room does not allow kicks, this member
     *     is not the host, there is no such other member, a vote on the host is open, or no majority answers
     */
    CompletableFuture<Void> kick(String player);
}
