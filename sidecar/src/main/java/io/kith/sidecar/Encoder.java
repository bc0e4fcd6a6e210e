package io.kith.sidecar;

import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes a frame. The agent's enums become their names, its durations milliseconds, and its records maps. */
final class Encoder {
    private ByteBuffer out = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

    private Encoder() {}

    static byte[] frame(@Nullable Object... values) {
        Encoder encoder = new Encoder();
        encoder.out.putInt(0);
        for (Object value : values) {
            encoder.write(value);
        }
        int length = encoder.out.position();
        return Arrays.copyOf(encoder.out.putInt(0, length - Integer.BYTES).array(), length);
    }

    private void write(@Nullable Object value) {
        if (value == null) {
            tag('n', 0);
        } else if (value instanceof String text) {
            sized('s', text.getBytes(StandardCharsets.UTF_8));
        } else if (value instanceof byte[] bytes) {
            sized('b', bytes);
        } else if (value instanceof Double real) {
            tag('d', Double.BYTES).putDouble(real);
        } else if (value instanceof Number whole) {
            tag('i', Long.BYTES).putLong(whole.longValue());
        } else if (value instanceof Boolean yes) {
            tag(yes ? 't' : 'f', 0);
        } else if (value instanceof Enum<?> constant) {
            write(constant.name());
        } else if (value instanceof Duration duration) {
            write(duration.toNanos() / 1e6);
        } else if (value instanceof Optional<?> optional) {
            write(optional.orElse(null));
        } else if (value instanceof Collection<?> list) {
            tag('l', Integer.BYTES).putInt(list.size());
            list.forEach(this::write);
        } else if (value instanceof Map<?, ?> map) {
            tag('m', Integer.BYTES).putInt(map.size());
            map.forEach(this::entry);
        } else {
            components((Record) value);
        }
    }

    private void components(Record record) {
        RecordComponent[] components = record.getClass().getRecordComponents();
        tag('m', Integer.BYTES).putInt(components.length);
        for (RecordComponent component : components) {
            try {
                entry(component.getName(), component.getAccessor().invoke(record));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(component.toString(), e);
            }
        }
    }

    private void entry(Object key, @Nullable Object value) {
        write(key);
        write(value);
    }

    private void sized(char tag, byte[] bytes) {
        tag(tag, Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
    }

    private ByteBuffer tag(char tag, int following) {
        if (out.remaining() <= following) {
            out = ByteBuffer.allocate(2 * out.capacity() + following)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(out.flip());
        }
        return out.put((byte) tag);
    }
}
