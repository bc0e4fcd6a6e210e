package io.kith.simulator.workload;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How one file writes its numbers. {@code 1,234} can be read two ways, so the file's other values decide. */
enum Notation {
    DECIMAL_POINT('.', "[,'\u2019\\h]", "a decimal point"),
    DECIMAL_COMMA(',', "[.'\u2019\\h]", "a decimal comma"),
    /** No value shows which. A point is then a decimal point, and a comma is not guessed at. */
    UNDECIDED('.', "['\u2019\\h]", "a decimal point");

    private static final int LONGEST_SHOWN = 40;

    private final char decimalMark;
    private final Pattern thousandsMark;
    private final Pattern number;
    private final String description;

    Notation(char decimalMark, String thousandsMark, String description) {
        this.decimalMark = decimalMark;
        this.thousandsMark = Pattern.compile(thousandsMark);
        this.description = description;
        String whole = "(\\d+|[1-9]\\d{0,2}(" + thousandsMark + "\\d{3}){1,6})";
        String mark = "[" + decimalMark + "]";
        number = Pattern.compile("[-+\u2212]?(" + whole + "(" + mark + "\\d*)?|" + mark + "\\d+)([eE][-+]?\\d{1,3})?");
    }

    /** The notation of the first value that has only one reading. */
    static Notation of(Stream<String> values) {
        return values.map(Notation::shownBy)
                .filter(Optional::isPresent)
                .map(Optional::get)
                .findFirst()
                .orElse(UNDECIDED);
    }

    static boolean isNumber(String text) {
        return DECIMAL_POINT.reads(text) || DECIMAL_COMMA.reads(text);
    }

    /** The number in a cell; {@code what} names the cell in the message if it holds anything else. */
    double read(Table table, Table.Row row, int column, String what) {
        String text = row.cell(column);
        return parse(text).orElseThrow(() -> table.fault(row, what + " " + fault(text)));
    }

    private OptionalDouble parse(String text) {
        if (!reads(text)) {
            return OptionalDouble.empty();
        }
        double value = Double.parseDouble(thousandsMark
                .matcher(text)
                .replaceAll("")
                .replace(decimalMark, '.')
                .replace('\u2212', '-'));
        return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
    }

    private String fault(String text) {
        if (text.isEmpty()) {
            return "is empty";
        }
        String shown = text.lines().findFirst().orElse("");
        shown = "is '" + (shown.length() > LONGEST_SHOWN ? shown.substring(0, LONGEST_SHOWN) + "..." : shown) + "'";
        if (reads(text) || !isNumber(text)) {
            return shown + ", which is not a number";
        }
        return this == UNDECIDED
                ? shown + ", whose comma may mark decimals or thousands; write it with a decimal point or no mark"
                : shown + ", but earlier values have " + description;
    }

    private boolean reads(String text) {
        return number.matcher(text).matches();
    }

    private static Optional<Notation> shownBy(String text) {
        boolean point = DECIMAL_POINT.reads(text);
        return point == DECIMAL_COMMA.reads(text)
                ? Optional.empty()
                : Optional.of(point ? DECIMAL_POINT : DECIMAL_COMMA);
    }
}
