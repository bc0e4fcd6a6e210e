package io.kith.agent;

import io.kith.agent.core.AgentSetup;
import io.kith.agent.room.RoomLimits;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.room.Charter;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the founder decides for the life of a room, whoever hosts it later. Start from {@link #defaults}; each {@code
 * with} method returns a changed copy.
 */
public final class RoomRules {
    private static final int STATE_KBPS = 256;
    private static final int MOST_KBPS = 10_000;

    private final Charter charter;
    private final @Nullable Gateway gateway;

    /** A gateway that {@code kith gateway} runs, and its admission key. */
    public record Gateway(InetSocketAddress address, String admissionKey) {
        @Override
        public String toString() {
            return "Gateway at " + address;
        }
    }

    private RoomRules(Charter.Builder charter, @Nullable Gateway gateway) {
        this.charter = charter.build();
        this.gateway = gateway;
        RoomLimits.check(this.charter);
    }

    /** 64 players, one channel named {@code state} of 256 kbit/s, a panel of 20%, no checked kinds and no kicks. */
    public static RoomRules defaults() {
        return new RoomRules(
                Charter.newBuilder()
                        .setCapacity(RoomLimits.MEMBERS)
                        .setPanelPercent(20)
                        .addChannels(channel(0, "state", STATE_KBPS, 0)),
                null);
    }

    /**
     * Adds a channel, or replaces the one of this name. A room has at most 16.
     *
     * @param maxKbps the top rate of one player's stream
     * @param priority higher is served first
     */
    public RoomRules withChannel(String name, int maxKbps, int priority) {
        Charter.Builder changed = charter.toBuilder();
        for (ChannelSpec old : charter.getChannelsList()) {
            if (old.getName().equals(name)) {
                return with(changed.setChannels(old.getNumber(), channel(old.getNumber(), name, maxKbps, priority)));
            }
        }
        return with(changed.addChannels(channel(charter.getChannelsCount(), name, maxKbps, priority)));
    }

    /** From 2 to 64. */
    public RoomRules withCapacity(int players) {
        return with(charter.toBuilder().setCapacity(players));
    }

    /**
     * Ranks members by these attributes, in place of low delay and time in the room. A player can claim any value, so
     * a cheat can then make itself the next host and a panellist.
     */
    public RoomRules withRanking(List<String> attributes) {
        return with(charter.toBuilder().clearRankedBy().addAllRankedBy(attributes));
    }

    /** The share of the members who sit on a panel, from 1 to 100. A panel has at least three. */
    public RoomRules withPanelPercent(int percent) {
        return with(charter.toBuilder().setPanelPercent(percent));
    }

    /** The kinds of interaction that are open to cheating, which the panel checks. At most 64. */
    public RoomRules withCheckedKinds(List<String> kinds) {
        return with(charter.toBuilder().clearCheckedKinds().addAllCheckedKinds(kinds));
    }

    /** Whether the host may {@link Room#kick}. */
    public RoomRules withKicks(boolean allowed) {
        return with(charter.toBuilder().setHostMayKick(allowed));
    }

    /** A meeting point and fallback. The key stays with the founder: invites hold a pass for this room alone. */
    public RoomRules withGateway(InetSocketAddress address, String admissionKey) {
        if (admissionKey.isBlank()) {
            throw new IllegalArgumentException("The admission key is empty");
        }
        return new RoomRules(charter.toBuilder(), new Gateway(RoomLimits.reachable(address), admissionKey.strip()));
    }

    public Optional<Gateway> gateway() {
        return Optional.ofNullable(gateway);
    }

    /** For the agent. */
    public Charter charter() {
        return charter;
    }

    private RoomRules with(Charter.Builder changed) {
        return new RoomRules(changed, gateway);
    }

    private static ChannelSpec channel(int number, String name, int maxKbps, int priority) {
        if (maxKbps < 1 || maxKbps > MOST_KBPS) {
            throw new IllegalArgumentException(
                    "A channel's top rate must be from 1 to " + MOST_KBPS + " kbit/s, not " + maxKbps);
        }
        return ChannelSpec.newBuilder()
                .setNumber(number)
                .setName(name)
                .setMaxBytesPerSecond(AgentSetup.bytesPerSecond(maxKbps))
                .setPriority(priority)
                .build();
    }
}
