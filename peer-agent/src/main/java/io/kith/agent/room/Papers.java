package io.kith.agent.room;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import io.kith.protocol.Endpoints;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.room.Postcard;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.room.Signed;
import java.net.InetAddress;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Signs and checks what members say in one room, and knows the forms of ids and addresses. */
public final class Papers {
    private final Suite suite;
    private final Suite.Signer signer;
    private final long room;

    enum Label {
        CARD,
        SNAPSHOT,
        ACT,
        VOTE
    }

    Papers(Suite suite, Suite.Signer signer, long room) {
        this.suite = suite;
        this.signer = signer;
        this.room = room;
    }

    public static String player(ByteString playerKey) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(playerKey.toByteArray());
    }

    /** Whether it names a port of one machine. */
    public static boolean isAddress(Endpoint endpoint) {
        try {
            InetAddress ip = Endpoints.address(endpoint).getAddress();
            return endpoint.getPort() != 0 && !ip.isAnyLocalAddress() && !ip.isMulticastAddress();
        } catch (IllegalArgumentException notOne) {
            return false;
        }
    }

    static ByteString sha256(ByteString bytes) {
        try {
            return ByteString.copyFrom(MessageDigest.getInstance("SHA-256").digest(bytes.toByteArray()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static long fingerprint(ByteString bytes) {
        return sha256(bytes).asReadOnlyByteBuffer().getLong();
    }

    static <T> @Nullable T parse(Parser<T> parser, ByteString bytes) {
        try {
            return parser.parseFrom(bytes);
        } catch (InvalidProtocolBufferException e) {
            return null;
        }
    }

    /** Whether a check of {@link RoomLimits} passes. */
    static boolean allowed(Runnable check) {
        try {
            check.run();
            return true;
        } catch (IllegalArgumentException pastALimit) {
            return false;
        }
    }

    long room() {
        return room;
    }

    ByteString playerKey() {
        return signer.publicKey();
    }

    Signed sign(Label label, MessageLite body) {
        ByteString bytes = body.toByteString();
        return Signed.newBuilder()
                .setBody(bytes)
                .setSignature(signer.sign(labelled(label, bytes)))
                .build();
    }

    boolean verifies(Label label, ByteString playerKey, ByteString body, ByteString signature) {
        return suite.verifies(playerKey, labelled(label, body), signature);
    }

    private ByteString labelled(Label label, ByteString body) {
        return ByteString.copyFromUtf8("kith 1 room " + label.name().toLowerCase(Locale.ROOT))
                .concat(Postcard.bytes(room))
                .concat(body);
    }
}
