package io.kith.protocol.room;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.kith.protocol.crypto.Hmac;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.room.Note;
import io.kith.protocol.wire.Datagram;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A datagram that belongs to no connection: the version, a connection id of 0, the room's id, a {@link Note} in the
 * clear, and a tag over them all. Whoever lacks the key costs the receiver one HMAC, and gets no answer.
 */
public final class Postcard {
    /** What a request is padded to. No answer is longer, so a forged source address gains nothing. */
    public static final int REQUEST_BYTES = 200;

    public static final int KEY_BYTES = 16;

    private static final int HEADER_BYTES = 1 + 2 * Long.BYTES;
    private static final int OVERHEAD_BYTES = HEADER_BYTES + KEY_BYTES;

    private Postcard() {}

    public static boolean isOne(byte[] datagram, int length) {
        return length >= OVERHEAD_BYTES
                && Datagram.screen(datagram, length) == null
                && Datagram.connectionId(datagram) == 0;
    }

    public static long room(byte[] datagram) {
        return ByteBuffer.wrap(datagram).getLong(1 + Long.BYTES);
    }

    public static byte[] write(long room, ByteString key, Note.Builder note) {
        byte[] body = note.build().toByteArray();
        ByteBuffer out = ByteBuffer.allocate(OVERHEAD_BYTES + body.length);
        out.put(Datagram.VERSION).putLong(0).putLong(room).put(body);
        tag(key, ByteString.copyFrom(out.array(), 0, out.position())).copyTo(out);
        return out.array();
    }

    public static byte[] request(long room, ByteString key, Note.Builder note) {
        int lacking = REQUEST_BYTES - OVERHEAD_BYTES - note.build().getSerializedSize();
        return write(room, key, note.setPadding(ByteString.copyFrom(new byte[Math.max(0, lacking)])));
    }

    /** Takes a datagram that {@link #isOne}. Null unless it was written under this key. */
    public static @Nullable Note read(byte[] datagram, int length, ByteString key) {
        int tagAt = length - KEY_BYTES;
        if (!matches(
                tag(key, ByteString.copyFrom(datagram, 0, tagAt)), ByteString.copyFrom(datagram, tagAt, KEY_BYTES))) {
            return null;
        }
        try {
            return Note.parser().parseFrom(datagram, HEADER_BYTES, tagAt - HEADER_BYTES);
        } catch (InvalidProtocolBufferException e) {
            return null;
        }
    }

    /** What admits one room to the gateways that have this admission key. */
    public static ByteString pass(String admissionKey, long room) {
        return tag(
                ByteString.copyFromUtf8(admissionKey),
                ByteString.copyFromUtf8("kith 1 pass").concat(bytes(room)));
    }

    /** The number of the member with this session key; 0, which no member has, if it is not a key. */
    public static int member(ByteString sessionKey) {
        return sessionKey.size() == Suite.PUBLIC_KEY_BYTES
                ? sessionKey.asReadOnlyByteBuffer().getInt()
                : 0;
    }

    /** The first 16 bytes of an HMAC. */
    public static ByteString tag(ByteString key, ByteString message) {
        return ByteString.copyFrom(Hmac.keyedWith(key.toByteArray()).doFinal(message.toByteArray()), 0, KEY_BYTES);
    }

    /** Compares in constant time. */
    public static boolean matches(ByteString expected, ByteString given) {
        return MessageDigest.isEqual(expected.toByteArray(), given.toByteArray());
    }

    public static ByteString newKey(RandomGenerator random) {
        byte[] key = new byte[KEY_BYTES];
        random.nextBytes(key);
        return ByteString.copyFrom(key);
    }

    public static ByteString bytes(long number) {
        return ByteString.copyFrom(
                ByteBuffer.allocate(Long.BYTES).putLong(number).array());
    }
}
