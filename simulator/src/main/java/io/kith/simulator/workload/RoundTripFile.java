package io.kith.simulator.workload;

import io.kith.simulator.workload.Table.Row;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a square matrix of round-trip times, which may have a title, and labels above and to its left. */
final class RoundTripFile {
    private static final int MOST_HOSTS = 5_000;
    private static final double LONGEST_MILLIS = 600_000;
    private static final Set<String> NOT_MEASURED = Set.of("", "-", "na", "n/a", "#n/a", "nan", "null");

    private final Table table;
    private final long firstLine;
    private final int labelColumns;
    private final int hosts;

    private RoundTripFile(Path file) {
        table = Table.open(file, RoundTripFile::numbersIn);
        List<Row> opening = table.read(rows -> rows.limit(Table.OPENING_ROWS).toList()).stream()
                .dropWhile(row -> !holdsValues(row))
                .toList();
        if (opening.size() < 2) {
            throw InputException.in(file, "there is no matrix here: it is UTF-8 text with two or more rows of numbers");
        }
        // An empty corner over a full diagonal: the hosts are labelled with numbers.
        boolean numbered =
                opening.get(0).cell(0).isEmpty() && !opening.get(1).cell(0).isEmpty() && isNumbering(opening);
        Row first = opening.get(numbered ? 1 : 0);
        firstLine = first.line();
        labelColumns =
                numbered || (!isValue(first.cell(0)) && !isValue(opening.get(1).cell(0))) ? 1 : 0;
        // A stray line of text is not counted, so that the fault is found there and not in the first good row.
        long rowCount = table.read(rows -> body(rows)
                .filter(row -> row.cells().stream().anyMatch(RoundTripFile::isValue))
                .count());
        if (rowCount > MOST_HOSTS) {
            throw InputException.in(file, "the matrix has " + rowCount + " rows; the limit is " + MOST_HOSTS);
        }
        hosts = (int) rowCount;
    }

    /** Milliseconds from each row's host to each column's, or 0. With no unit given, the file must look like ms. */
    static double[][] read(Path file, @Nullable RoundTripUnit unit) {
        double[][] millis = new RoundTripFile(file).matrix(unit == null ? RoundTripUnit.MS : unit);
        double[] medians =
                Arrays.stream(millis).mapToDouble(Delays::medianMeasured).toArray();
        double median = Delays.medianMeasured(medians);
        if (median == 0) {
            throw InputException.in(file, "no round trip in the matrix was measured");
        }
        if (unit == null && median < 1) {
            throw InputException.in(
                    file, "the median round trip is " + median + ", which looks like seconds; give --rtt-unit s or ms");
        }
        return millis;
    }

    private double[][] matrix(RoundTripUnit unit) {
        Notation notation = table.read(rows ->
                Notation.of(body(rows).flatMap(row -> row.cells().stream().skip(labelColumns))));
        return table.read(rows -> {
            List<double[]> matrix = new ArrayList<>();
            body(rows).forEachOrdered(row -> matrix.add(values(row, matrix.size(), notation, unit)));
            return matrix.toArray(double[][]::new);
        });
    }

    private double[] values(Row row, int host, Notation notation, RoundTripUnit unit) {
        int count = row.cells().size() - labelColumns;
        boolean endsInEmptyDiagonal = host == hosts - 1 && count == host;
        if (count != hosts && !endsInEmptyDiagonal) {
            throw table.fault(
                    row,
                    "there are " + count + " values, but a square matrix of " + hosts
                            + " rows has as many in each; write 0 for what was not measured");
        }
        double[] millis = new double[hosts];
        for (int other = 0; other < hosts; other++) {
            int column = labelColumns + other;
            if (!isNotMeasured(row.cell(column))) {
                millis[other] = unit.toMillis(notation.read(table, row, column, "value " + (other + 1)));
            }
            if (millis[other] < 0 || millis[other] > LONGEST_MILLIS) {
                throw table.fault(
                        row,
                        "value " + (other + 1) + " is " + row.cell(column)
                                + ", but a round trip takes 0 (not measured) to 10 minutes");
            }
        }
        millis[host] = 0;
        return millis;
    }

    private Stream<Row> body(Stream<Row> rows) {
        return rows.filter(row -> row.line() >= firstLine && (!row.isComment() || isValue(row.cell(0))));
    }

    private static boolean isNumbering(List<Row> opening) {
        return opening.get(0).cell(1).equals(opening.get(1).cell(0))
                && !opening.get(1).cell(1).isEmpty();
    }

    /** A title may hold a number too, but never mostly numbers. */
    private static boolean holdsValues(Row row) {
        long values = row.cells().stream().filter(RoundTripFile::isValue).count();
        return !row.isComment()
                && numbersIn(row) > 0
                && values >= 2
                && 2 * values > row.cells().size();
    }

    private static int numbersIn(Row row) {
        return (int) row.cells().stream().filter(Notation::isNumber).count();
    }

    private static boolean isValue(String cell) {
        return Notation.isNumber(cell) || isNotMeasured(cell);
    }

    private static boolean isNotMeasured(String cell) {
        return NOT_MEASURED.contains(cell.toLowerCase(Locale.ROOT));
    }
}
