package io.kith.gateway.fanout;

import com.google.protobuf.ByteString;
import io.kith.protocol.Endpoints;
import io.kith.protocol.link.Connection;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.wire.Drop;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The other gateways, by public key. Trunks have a fixed salt, so that trackers need not agree on one. That is safe
 * only because keys are fresh for each start and a trunk is never made twice: none is ever removed from here.
 */
final class Trunks {
    private static final ByteString SALT = ByteString.copyFromUtf8("kith 1 trunk");

    /** Starts of other gateways during one run of this one. */
    private static final int MOST_TRUNKS = 16_384;

    private final Switchboard switchboard;
    private final Worlds worlds;
    private final Map<ByteString, Trunk> byKey = new LinkedHashMap<>();

    Trunks(Switchboard switchboard, Worlds worlds) {
        this.switchboard = switchboard;
        this.worlds = worlds;
    }

    void introduce(Registration peer, long now) {
        ByteString key = peer.getPublicKey();
        if (key.equals(switchboard.station().publicKey())) {
            return;
        }
        Trunk trunk =
                byKey.size() < MOST_TRUNKS ? byKey.computeIfAbsent(key, unused -> open(key, now)) : byKey.get(key);
        if (trunk == null) {
            switchboard.drop(Drop.UNKNOWN_CONNECTION);
            return;
        }
        try {
            trunk.setAddresses(Endpoints.addresses(peer.getAddressesList()));
        } catch (IllegalArgumentException notAnAddress) {
            switchboard.drop(Drop.MALFORMED);
        }
    }

    /** The trunks to those of these gateways that have been introduced, dialled ahead of need. */
    List<Trunk> to(List<ByteString> keys, long now) {
        List<Trunk> trunks = keys.stream()
                .distinct()
                .map(byKey::get)
                .filter(Objects::nonNull)
                .toList();
        trunks.forEach(trunk -> trunk.dial(now));
        return trunks;
    }

    void expire(long now) {
        byKey.values().forEach(trunk -> trunk.expire(now));
    }

    long bytesSent() {
        return byKey.values().stream().mapToLong(Trunk::bytesSent).sum();
    }

    private @Nullable Trunk open(ByteString key, long now) {
        Connection connection = switchboard.connect(key, SALT);
        if (connection == null) {
            return null;
        }
        Trunk trunk = new Trunk(switchboard, connection, worlds, now);
        switchboard.add(trunk);
        return trunk;
    }
}
