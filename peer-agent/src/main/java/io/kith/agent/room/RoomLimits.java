package io.kith.agent.room;

import io.kith.protocol.Endpoints;
import io.kith.protocol.Ids;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.room.Charter;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** A room's limits. Each check throws an {@link IllegalArgumentException} that names the limit. */
public final class RoomLimits {
    public static final int MEMBERS = 64;
    public static final int SNAPSHOT_BYTES = 60_000;
    public static final int INTERACTION_BYTES = 1024;
    public static final int INTERACTIONS_PER_SECOND = 10;
    public static final int OWN_ADDRESSES = 4;

    /** Members, and those who are lost and may come back. With their cards, they fit in one message. */
    static final int LINES = 88;

    static final int CARD_BYTES = 544;

    /** These leave no room for a host to pad a roll past what one message holds. */
    static final int LINE_BYTES = 56;

    static final int HEADING_BYTES = 96;
    static final int CHARTER_BYTES = 4096;

    private static final int NAME_BYTES = 64;
    private static final int ATTRIBUTES = 16;
    private static final int ATTRIBUTES_BYTES = 200;
    private static final int WORD_BYTES = 32;
    private static final int CHECKED_KINDS = 64;

    private RoomLimits() {}

    public static void checkName(String name) {
        within("A name's size in bytes", utf8(name), 0, NAME_BYTES);
        if (!name.isEmpty()) {
            checkId("The name", name);
        }
    }

    public static void checkAttributes(Map<String, String> attributes) {
        within("The number of attributes", attributes.size(), 0, ATTRIBUTES);
        attributes.keySet().forEach(name -> checkWord("An attribute's name", name));
        int bytes = attributes.entrySet().stream()
                .mapToInt(each -> utf8(each.getKey()) + utf8(each.getValue()))
                .sum();
        within("The attributes' size in bytes", bytes, 0, ATTRIBUTES_BYTES);
    }

    public static void checkInteraction(String kind, int detailsBytes, int outcomeBytes) {
        checkWord("An interaction's kind", kind);
        within("The details' size in bytes", detailsBytes, 0, INTERACTION_BYTES);
        within("The outcome's size in bytes", outcomeBytes, 0, INTERACTION_BYTES);
    }

    public static void checkSnapshot(int bytes) {
        within("A snapshot's size in bytes", bytes, 0, SNAPSHOT_BYTES);
    }

    public static void check(Charter charter) {
        within("The capacity", charter.getCapacity(), 2, MEMBERS);
        within("The panel's percentage", charter.getPanelPercent(), 1, 100);
        within("The number of attributes that rank", charter.getRankedByCount(), 0, ATTRIBUTES);
        within("The number of checked kinds", charter.getCheckedKindsCount(), 0, CHECKED_KINDS);
        within("The number of channels", charter.getChannelsCount(), 1, Limits.CHANNELS);
        charter.getRankedByList().forEach(name -> checkWord("An attribute's name", name));
        charter.getCheckedKindsList().forEach(kind -> checkWord("An interaction's kind", kind));
        for (ChannelSpec channel : charter.getChannelsList()) {
            checkWord("A channel's name", channel.getName());
            within("A channel's number", channel.getNumber(), 0, Limits.CHANNELS - 1);
        }
    }

    public static InetSocketAddress resolved(InetSocketAddress address) {
        if (address.isUnresolved()) {
            throw new IllegalArgumentException("The host " + address.getHostString() + " has no address");
        }
        return address;
    }

    public static InetSocketAddress reachable(InetSocketAddress address) {
        if (!Papers.isAddress(Endpoints.of(resolved(address)))) {
            throw new IllegalArgumentException(address + " is not the address and port of one machine");
        }
        return address;
    }

    private static void checkWord(String what, String word) {
        checkId(what, word);
        within(what + ", in bytes,", utf8(word), 1, WORD_BYTES);
    }

    private static void checkId(String what, String id) {
        Ids.fault(id).ifPresent(fault -> {
            throw new IllegalArgumentException(what + " " + fault);
        });
    }

    private static void within(String what, int value, int least, int most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(what + " must be from " + least + " to " + most + ", not " + value);
        }
    }

    private static int utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }
}
