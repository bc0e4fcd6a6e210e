package io.kith.social.files;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The title and header above a file's friendships. Any text can be an id, so a line counts as heading only on
 * evidence: it is made of the usual column names, or it is words above a list of numbers.
 *
 * @param lines how many of the sampled lines it takes up
 * @param header the columns' names; null if there is no such line
 */
record Heading(int lines, @Nullable List<String> header) {
    private static final int MOST_LINES = 6;

    /** Fewer lines of numbers than this do not show that a file's ids are all numbers. */
    private static final int TELLING_LINES = 3;

    private static final Pattern COLUMN_NAME = Pattern.compile(
            "(?i)((source|target|src|dst|from|to|node|vertex|user|player|friend|person|account|member|name|id|uid"
                    + "|first|second|left|right|other|numeric|steam)[ _.-]?){1,3}([012ab]|one|two)?([ _.-]?id)?");
    private static final Pattern LETTER_NAMES = Pattern.compile("(?i)a,b|u,v|i,j|x,y");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+");

    static Heading of(List<Row> rows) throws FriendsFile.MalformedException {
        int numbersStart = numbersStart(rows);
        if (numbersStart > 0) {
            Row last = rows.get(numbersStart - 1);
            return new Heading(numbersStart, last.isPair() ? last.fields() : null);
        }
        int first = 0;
        while (first < rows.size() && !rows.get(first).isPair()) {
            first++;
        }
        if (first < Math.min(rows.size(), MOST_LINES)
                && isHeader(rows.get(first), rows.subList(first + 1, rows.size()))) {
            return new Heading(first + 1, rows.get(first).fields());
        }
        if (first > 0) {
            throw new FriendsFile.MalformedException(
                    rows.get(0).line(),
                    rows.get(0).shapeFault() + (first < rows.size() ? "; if it is a title, start it with #" : ""));
        }
        for (Row row : rows.subList(0, Math.min(rows.size(), MOST_LINES))) {
            if (isPlainHeader(row)) {
                throw new FriendsFile.MalformedException(
                        row.line(),
                        "looks like a header, but is not the first pair; start it and any title above it with #");
            }
        }
        return new Heading(0, null);
    }

    /** Where a run of numeric ids starts, if only words stand above it and no header ends them sooner; otherwise 0. */
    private static int numbersStart(List<Row> rows) throws FriendsFile.MalformedException {
        int start = 0;
        while (start < rows.size() && !isNumbers(rows.get(start))) {
            start++;
        }
        List<Row> above = rows.subList(0, start);
        List<Row> below = rows.subList(start, rows.size());
        if (start > MOST_LINES
                || below.size() < TELLING_LINES
                || !below.stream().filter(Row::isPair).allMatch(Heading::isNumbers)
                || above.stream().anyMatch(row -> row.fields().isEmpty() || !startsWithWord(row))) {
            return 0;
        }
        for (int i = 0; i < start; i++) {
            Row row = rows.get(i);
            if (isPlainHeader(row) && i < start - 1) {
                return 0;
            }
            if (row.isPair() && isNumber(row.fields().get(1))) {
                throw unclear(row);
            }
        }
        return start;
    }

    private static boolean isHeader(Row row, List<Row> below) throws FriendsFile.MalformedException {
        if (isPlainHeader(row)) {
            return true;
        }
        // "user1,user2" and "a,b" are ids where the ids below look like them.
        Set<String> shapes = row.fields().stream().map(Heading::shape).collect(Collectors.toSet());
        List<Row> others = below.stream()
                .filter(other -> other.isPair() && !other.fields().equals(row.fields()))
                .toList();
        if (others.stream()
                .flatMap(other -> other.fields().stream())
                .map(Heading::shape)
                .anyMatch(shapes::contains)) {
            return false;
        }
        if (namesColumns(row)) {
            if (others.isEmpty() && row.fields().stream().noneMatch(name -> name.matches("(?i)(node|id).*"))) {
                throw unclear(row);
            }
            return true;
        }
        boolean wordsAboveNumbers = startsWithWord(row) && others.stream().allMatch(Heading::isNumbers);
        if (!others.isEmpty()
                && (wordsAboveNumbers
                        || LETTER_NAMES.matcher(String.join(",", row.fields())).matches())) {
            throw unclear(row);
        }
        return false;
    }

    /** Column names that no one would take for ids, such as "player,friend". */
    private static boolean isPlainHeader(Row row) {
        return namesColumns(row) && row.fields().stream().anyMatch(name -> !name.matches("(?i).*[\\dab]"));
    }

    private static boolean namesColumns(Row row) {
        return row.isPair()
                && row.fields().stream()
                        .allMatch(name -> COLUMN_NAME.matcher(name).matches());
    }

    /** The same for "user1" and "user27", for "player_a" and "player_c", and for "a" and "z". */
    private static String shape(String id) {
        return id.replaceFirst("(?<=\\D)\\d+$|(?<=^|[ _.-])\\p{L}$|(?<=\\p{Ll})\\p{Lu}$", "#");
    }

    private static boolean startsWithWord(Row row) {
        return !Character.isDigit(row.fields().get(0).charAt(0))
                && !isNumber(row.fields().get(0));
    }

    private static boolean isNumbers(Row row) {
        return row.isPair() && row.fields().stream().allMatch(Heading::isNumber);
    }

    private static boolean isNumber(String field) {
        return NUMBER.matcher(field).matches();
    }

    private static FriendsFile.MalformedException unclear(Row row) {
        return new FriendsFile.MalformedException(
                row.line(),
                "could be a heading or a friendship; start it with # if it is a heading, or else put a header line"
                        + " with the names player and friend above it");
    }
}
