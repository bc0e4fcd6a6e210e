package io.kith.agent;

import io.kith.agent.room.RoomLimits;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a player hosts or joins a room. Start from {@link #defaults}; each {@code with} method returns a changed copy. */
public final class RoomOptions {
    private JoinOptions agent = JoinOptions.defaults();
    private @Nullable PlayerKey key;
    private String name = "";
    private Map<String, String> attributes = Map.of();
    private @Nullable InetSocketAddress listen;
    private @Nullable InetSocketAddress publicAddress;

    private RoomOptions() {}

    public static RoomOptions defaults() {
        return new RoomOptions();
    }

    /** The uplink, the callbacks' thread and the time that a join may take, the host's approval included. */
    public RoomOptions withAgent(JoinOptions agent) {
        if (agent.addressSharing() != AddressSharing.ANYONE) {
            throw new IllegalArgumentException(
                    "A room's members see each other's addresses, so sharing must be ANYONE");
        }
        return copy(options -> options.agent = agent);
    }

    /** By default the player is a new one each time. */
    public RoomOptions withKey(PlayerKey key) {
        return copy(options -> options.key = Objects.requireNonNull(key));
    }

    /** At most 64 bytes of UTF-8. */
    public RoomOptions withName(String name) {
        RoomLimits.checkName(name);
        return copy(options -> options.name = name);
    }

    /**
     * The player's own columns in the table: at most 16, whose names and values have 200 bytes of UTF-8 in all. One
     * that ranks is read as a decimal number, and counts as the lowest if it is missing or is not one.
     */
    public RoomOptions withAttributes(Map<String, String> attributes) {
        RoomLimits.checkAttributes(attributes);
        return copy(options -> options.attributes = Map.copyOf(attributes));
    }

    /**
     * Where the socket listens: {@code new InetSocketAddress(0)} is every interface, as a LAN game needs. By default it
     * is loopback alone, unless the invite or the gateway is elsewhere.
     */
    public RoomOptions withListenAddress(InetSocketAddress address) {
        return copy(options -> options.listen = RoomLimits.resolved(address));
    }

    /** An address at which others reach this player and which it cannot see itself, such as a forwarded port. */
    public RoomOptions withPublicAddress(InetSocketAddress address) {
        return copy(options -> options.publicAddress = RoomLimits.reachable(address));
    }

    public JoinOptions agent() {
        return agent;
    }

    public Optional<PlayerKey> key() {
        return Optional.ofNullable(key);
    }

    public String name() {
        return name;
    }

    public Map<String, String> attributes() {
        return attributes;
    }

    public Optional<InetSocketAddress> listenAddress() {
        return Optional.ofNullable(listen);
    }

    public Optional<InetSocketAddress> publicAddress() {
        return Optional.ofNullable(publicAddress);
    }

    private RoomOptions copy(Consumer<RoomOptions> change) {
        RoomOptions copy = new RoomOptions();
        copy.agent = agent;
        copy.key = key;
        copy.name = name;
        copy.attributes = attributes;
        copy.listen = listen;
        copy.publicAddress = publicAddress;
        change.accept(copy);
        return copy;
    }
}
