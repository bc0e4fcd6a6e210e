package io.kith.sidecar;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the values of one frame, in order. What it cannot read is a {@link Refusal}. */
final class Decoder {
    private static final int DEEPEST = 8;

    private final ByteBuffer in;

    /** Of the bytes after a frame's length. */
    Decoder(byte[] frame) {
        this.in = ByteBuffer.wrap(frame).order(ByteOrder.LITTLE_ENDIAN);
    }

    boolean hasNext() {
        return in.hasRemaining();
    }

    @Nullable
    Object next() {
        try {
            return read(0);
        } catch (BufferUnderflowException e) {
            throw Refusal.invalid("The frame ends in the middle of a value");
        } catch (CharacterCodingException e) {
            throw Refusal.invalid("A text is not UTF-8");
        }
    }

    private @Nullable Object read(int depth) throws CharacterCodingException {
        if (depth > DEEPEST) {
            throw Refusal.invalid("Values are nested more than " + DEEPEST + " deep");
        }
        byte tag = in.get();
        return switch (tag) {
            case 'n' -> null;
            case 't' -> true;
            case 'f' -> false;
            case 'i' -> in.getLong();
            case 'd' -> in.getDouble();
            case 'b' -> bytes();
            case 's' ->
                StandardCharsets.UTF_8
                        .newDecoder()
                        .decode(ByteBuffer.wrap(bytes()))
                        .toString();
            case 'l' -> list(depth + 1);
            case 'm' -> map(depth + 1);
            default -> throw Refusal.invalid("No value starts with the byte " + Byte.toUnsignedInt(tag));
        };
    }

    private byte[] bytes() {
        byte[] bytes = new byte[count()];
        in.get(bytes);
        return bytes;
    }

    private List<@Nullable Object> list(int depth) throws CharacterCodingException {
        List<@Nullable Object> list = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            list.add(read(depth));
        }
        return list;
    }

    private Map<String, @Nullable Object> map(int depth) throws CharacterCodingException {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int left = count(); left > 0; left--) {
            map.put(new Value("A map's key", read(depth)).text(), read(depth));
        }
        return map;
    }

    private int count() {
        int count = in.getInt();
        if (count < 0 || count > in.remaining()) {
            throw new BufferUnderflowException();
        }
        return count;
    }
}
