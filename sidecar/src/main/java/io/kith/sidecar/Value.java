package io.kith.sidecar;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that the game sent, and what to call it if it is of the wrong kind. */
record Value(String name, @Nullable Object content) {
    String text() {
        return as(String.class, "a text");
    }

    byte[] bytes() {
        return as(byte[].class, "bytes");
    }

    boolean flag() {
        return as(Boolean.class, "true or false");
    }

    long whole() {
        return as(Long.class, "an integer");
    }

    int small() {
        long whole = whole();
        if (whole != (int) whole) {
            throw mustBe("an integer of 32 bits");
        }
        return (int) whole;
    }

    double real() {
        return as(Number.class, "a number").doubleValue();
    }

    <E extends Enum<E>> E oneOf(E[] constants) {
        return Arrays.stream(constants)
                .filter(constant -> constant.name().equals(content))
                .findAny()
                .orElseThrow(() -> mustBe("one of " + Arrays.toString(constants)));
    }

    List<String> texts() {
        List<?> list = as(List.class, "a list");
        return list.stream()
                .map(each -> new Value("Each of " + name, each).text())
                .toList();
    }

    Map<String, Value> entries() {
        Map<?, ?> map = as(Map.class, "a map");
        Map<String, Value> entries = new LinkedHashMap<>();
        map.forEach((key, value) -> entries.put((String) key, new Value((String) key, value)));
        return entries;
    }

    Map<String, String> textsByName() {
        Map<String, String> texts = new LinkedHashMap<>();
        entries().forEach((key, value) -> texts.put(key, value.text()));
        return texts;
    }

    /** It does not quote the content, which may be a secret. */
    Refusal mustBe(String kind) {
        return Refusal.invalid(name + " must be " + kind);
    }

    private <T> T as(Class<T> type, String kind) {
        if (content == null || !type.isInstance(content)) {
            throw mustBe(kind);
        }
        return type.cast(content);
    }
}
