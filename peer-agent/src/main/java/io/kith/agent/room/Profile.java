package io.kith.agent.room;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.room.Attribute;
import io.kith.protocol.rpc.room.Card;
import io.kith.protocol.rpc.room.Signed;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A member's card, within the limits and signed by the player that it names. */
record Profile(Signed signed, Card card, long id, int member, String player, Map<String, String> attributes) {
    static Profile own(Papers papers, Card card) {
        return of(papers.sign(Papers.Label.CARD, card), card);
    }

    /** Null if anything is wrong with it. */
    static @Nullable Profile check(Papers papers, Signed signed) {
        Card card = signed.getSerializedSize() > RoomLimits.CARD_BYTES + 2 * Suite.SIGNATURE_BYTES
                ? null
                : Papers.parse(Card.parser(), signed.getBody());
        if (card == null || signed.getBody().size() > RoomLimits.CARD_BYTES) {
            return null;
        }
        Profile profile = of(signed, card);
        boolean sound = profile.member != 0
                && card.getAddressesCount() <= RoomLimits.OWN_ADDRESSES
                && Papers.allowed(() -> {
                    RoomLimits.checkName(card.getName());
                    RoomLimits.checkAttributes(profile.attributes);
                })
                && papers.verifies(Papers.Label.CARD, card.getPlayerKey(), signed.getBody(), signed.getSignature());
        return sound ? profile : null;
    }

    static List<Attribute> columns(Map<String, String> attributes) {
        return new TreeMap<>(attributes)
                .entrySet().stream()
                        .map(each -> Attribute.newBuilder()
                                .setName(each.getKey())
                                .setValue(each.getValue())
                                .build())
                        .toList();
    }

    ByteString key() {
        return card.getPlayerKey();
    }

    /** An attribute's value for ranking. */
    double number(String name) {
        try {
            double value = Double.parseDouble(attributes.getOrDefault(name, ""));
            return Double.isNaN(value) ? Double.NEGATIVE_INFINITY : value;
        } catch (NumberFormatException none) {
            return Double.NEGATIVE_INFINITY;
        }
    }

    private static Profile of(Signed signed, Card card) {
        Map<String, String> attributes = new TreeMap<>();
        card.getAttributesList().forEach(each -> attributes.put(each.getName(), each.getValue()));
        Signed bare = Signed.newBuilder()
                .setBody(signed.getBody())
                .setSignature(signed.getSignature())
                .build();
        return new Profile(
                bare,
                card,
                Papers.fingerprint(bare.toByteString()),
                Postcard.member(card.getSessionKey()),
                Papers.player(card.getPlayerKey()),
                Collections.unmodifiableMap(attributes));
    }
}
