package io.kith.social.files;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** What stands between the two ids. One serves for a whole file, so an id may hold the others unquoted. */
enum Separator {
    TAB('\t'),
    COMMA(','),
    SEMICOLON(';'),
    /** Any run of spaces and tabs. */
    SPACE(' ');

    private final char mark;

    Separator(char mark) {
        this.mark = mark;
    }

    /** The one that makes pairs of the most lines; on a tie, the one that is least likely to be part of an id. */
    static Separator of(List<Line> sample) throws FriendsFile.MalformedException {
        Separator best = Collections.max(
                List.of(values()),
                Comparator.<Separator>comparingLong(candidate -> candidate.pairsIn(sample))
                        .thenComparing(candidate -> sample.stream()
                                .anyMatch(line -> candidate.split(line).fields().size() > 1))
                        .thenComparing(Comparator.reverseOrder()));
        long pairs = best.pairsIn(sample);
        if (best == COMMA && pairs > 0 && pairs == SEMICOLON.pairsIn(sample)) {
            Line line = sample.stream()
                    .filter(any -> SEMICOLON.split(any).isPair())
                    .findFirst()
                    .orElseThrow();
            throw new FriendsFile.MalformedException(
                    line.number(),
                    "leaves it open whether commas or semicolons separate the ids; use one of them, and put the ids in double quotes");
        }
        return best;
    }

    private long pairsIn(List<Line> sample) {
        return sample.stream()
                .map(this::split)
                .filter(Row::isPair)
                // In "alice, bob" the space only pads the comma.
                .filter(row -> this != SPACE || !row.fields().get(0).matches(".*[,;]"))
                .count();
    }

    /** Quotes are as in CSV. Blanks around a field are dropped, and those inside quotes are kept. */
    Row split(Line line) {
        String text = line.text();
        List<String> fields = new ArrayList<>(2);
        for (int at = skipBlanks(text, 0); at < text.length(); at = skipBlanks(text, at)) {
            int end;
            String field;
            if (text.charAt(at) == '"') {
                int closing = closingQuote(text, at);
                end = closing < 0 ? -1 : endOfField(text, closing + 1);
                if (end < 0 || !text.substring(closing + 1, end).isBlank()) {
                    return new Row(line, this, List.of());
                }
                field = text.substring(at + 1, closing).replace("\"\"", "\"");
            } else {
                end = endOfField(text, at);
                field = text.substring(at, trimBlanks(text, at, end));
            }
            if (!field.isEmpty() || !fields.isEmpty()) {
                fields.add(field);
            }
            at = end + 1;
        }
        while (!fields.isEmpty() && fields.get(fields.size() - 1).isEmpty()) {
            fields.remove(fields.size() - 1);
        }
        return new Row(line, this, fields);
    }

    private int skipBlanks(String text, int from) {
        int at = from;
        while (at < text.length() && isBlank(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static int trimBlanks(String text, int start, int end) {
        int at = end;
        while (at > start && isBlank(text.charAt(at - 1))) {
            at--;
        }
        return at;
    }

    private int endOfField(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) != mark && !(this == SPACE && isBlank(text.charAt(at)))) {
            at++;
        }
        return at;
    }

    private static int closingQuote(String text, int opening) {
        int at = text.indexOf('"', opening + 1);
        while (at >= 0 && text.startsWith("\"\"", at)) {
            at = text.indexOf('"', at + 2);
        }
        return at;
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t' || c == '\u00A0';
    }
}
