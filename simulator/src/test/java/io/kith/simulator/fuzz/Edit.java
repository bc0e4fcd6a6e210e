package io.kith.simulator.fuzz;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gives one field of a protobuf message an extreme value. Changing bytes seldom can, since the lengths of all the
 * enclosing messages must change with it.
 *
 * @param path read as digits, each of which stops or picks a nested message
 */
record Edit(int path, int field, int change) {
    static final int BYTES = 3;

    private static final int FIELDS = 12;
    private static final int REPEATS = 130;
    private static final List<Long> NUMBERS =
            List.of(0L, 1L, 16L, 257L, 65_536L, 0x7fff_ffffL, 0x8000_0000L, -1L, Long.MAX_VALUE, Long.MIN_VALUE);
    private static final List<Integer> LENGTHS = List.of(0, 1, 4, 15, 16, 32, 33, 64, 600, 5000);

    static List<Edit> read(ByteString bytes) {
        List<Edit> edits = new ArrayList<>();
        for (int at = 0; at + BYTES <= bytes.size(); at += BYTES) {
            edits.add(new Edit(bytes.byteAt(at) & 0xff, bytes.byteAt(at + 1) & 0xff, bytes.byteAt(at + 2) & 0xff));
        }
        return edits;
    }

    /** Bytes that are no message come back as they are. */
    ByteString apply(ByteString message) {
        UnknownFieldSet fields = parse(message);
        if (fields == null) {
            return message;
        }
        List<Integer> present = List.copyOf(fields.asMap().keySet());
        List<Integer> nested = present.stream()
                .filter(number -> fields.getField(number).getLengthDelimitedList().stream()
                        .limit(1)
                        .anyMatch(bytes -> parse(bytes) != null))
                .toList();
        int number;
        Field.Builder value = Field.newBuilder();
        if (path % 4 != 0 && !nested.isEmpty()) {
            number = Step.pick(nested, path / 4);
            List<ByteString> items = fields.getField(number).getLengthDelimitedList();
            value.addLengthDelimited(new Edit(path / 3, field, change).apply(items.get(0)));
            items.stream().skip(1).forEach(value::addLengthDelimited);
        } else {
            number = field % 2 == 0 && !present.isEmpty() ? Step.pick(present, field / 2) : 1 + field / 2 % FIELDS;
            replace(fields.getField(number), value);
        }
        return fields.toBuilder().addField(number, value.build()).build().toByteString();
    }

    /** With no schema at hand, a number is written in all three forms. A parser skips the two that do not fit. */
    private void replace(Field old, Field.Builder value) {
        long number = Step.pick(NUMBERS, change / 6);
        switch (change % 6) {
            case 0 -> value.clear();
            case 1 -> {
                byte[] bytes = new byte[Step.pick(LENGTHS, change / 6)];
                Arrays.fill(bytes, (byte) field);
                value.addLengthDelimited(ByteString.copyFrom(bytes));
            }
            case 2 -> {
                for (int i = 0; i < REPEATS; i++) {
                    value.mergeFrom(old);
                }
            }
            default -> value.addVarint(number).addFixed32((int) number).addFixed64(number);
        }
    }

    private static UnknownFieldSet parse(ByteString bytes) {
        try {
            return UnknownFieldSet.parseFrom(bytes);
        } catch (InvalidProtocolBufferException notAMessage) {
            return null;
        }
    }
}
