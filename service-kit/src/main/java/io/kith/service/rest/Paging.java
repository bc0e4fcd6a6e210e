package io.kith.service.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.swagger.v3.oas.annotations.Parameter;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;

/**
 * The query parameters of a paged list; a controller takes it as an argument. Pages are cut by key, so the thousandth
 * costs what the first does, and a change between two requests repeats or skips no other item.
 */
@ParameterObject
public record Paging(
        @Parameter(description = "The `next` of the page before") @Nullable
        String after,

        @Parameter(description = "Items on a page: 1 to 1,000, by default 100") @Nullable
        Integer limit) {
    private static final int USUAL_ITEMS = 100;
    private static final int MOST_ITEMS = 1000;

    public int size() {
        if (limit != null && (limit < 1 || limit > MOST_ITEMS)) {
            throw Problem.badRequest("'limit' must be from 1 to " + MOST_ITEMS);
        }
        return limit == null ? USUAL_ITEMS : limit;
    }

    /** How many rows to ask for: one more than fits, to learn whether a page follows. */
    public int rows() {
        return size() + 1;
    }

    /** The key that the page starts after. For the first page it is empty, which sorts before every id. */
    public String afterKey() {
        if (after == null) {
            return "";
        }
        try {
            String key = new String(Base64.getUrlDecoder().decode(after), UTF_8);
            if (key.indexOf('\0') < 0 && cursor(key).equals(after)) {
                return key;
            }
        } catch (IllegalArgumentException notBase64) {
            throw notACursor();
        }
        throw notACursor();
    }

    /** Makes the page from up to {@link #rows()} rows in the order of their keys. */
    public <T> Page<T> page(List<T> rows, Function<T, String> keyOf) {
        int size = size();
        return rows.size() <= size
                ? new Page<>(rows, null)
                : new Page<>(rows.subList(0, size), cursor(keyOf.apply(rows.get(size - 1))));
    }

    private static String cursor(String key) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(key.getBytes(UTF_8));
    }

    private static Problem notACursor() {
        return Problem.badRequest("'after' must be the 'next' of an earlier page");
    }
}
