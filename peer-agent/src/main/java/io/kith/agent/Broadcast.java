package io.kith.agent;

/**
 * An event for everyone in a world or a room.
 *
 * @param from the player who sent it, which nobody else can claim to be; empty for the game's backend
 * @param payload the listener's own to keep
 * @param hops the links that it crossed, as its forwarders tell it; 0 for the player's own
 */
@SuppressWarnings("ArrayRecordComponent")
public record Broadcast(String from, byte[] payload, int hops) {
    public boolean isFromBackend() {
        return from.isEmpty();
    }
}
