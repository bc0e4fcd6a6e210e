package io.kith.simulator.workload;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A text file of rows and columns, with whichever separator its author chose. */
record Table(Path file, char separator) {
    /** How far down the header or the first values may be, below titles and notes. */
    static final int OPENING_ROWS = 50;

    private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|', ' ');
    private static final long LARGEST_BYTES = 512L << 20;
    private static final Pattern PADDING = Pattern.compile("^\\h+|\\h+$");
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#(N/A|[A-Z/0]+[!?])");

    /** A row that is not blank. Its cells are trimmed, and empty ones at its end are left out. */
    record Row(long line, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }

        boolean isComment() {
            return cells.get(0).startsWith("#")
                    && !SPREADSHEET_ERROR.matcher(cells.get(0)).matches();
        }
    }

    /** Takes the separator under which the opening rows {@code fit} best. */
    static Table open(Path file, ToIntFunction<Row> fit) {
        checkReadable(file, LARGEST_BYTES);
        Table best = new Table(file, ',');
        int bestFit = 0;
        for (char separator : SEPARATORS) {
            Table table = new Table(file, separator);
            int tableFit = table.read(rows -> fitUntilBroken(rows, fit));
            if (tableFit > bestFit) {
                best = table;
                bestFit = tableFit;
            }
        }
        return best;
    }

    static void checkReadable(Path file, long largestBytes) {
        if (!Files.isRegularFile(file)) {
            throw InputException.in(file, Files.exists(file) ? "this is not a regular file" : "there is no such file");
        }
        if (!Files.isReadable(file)) {
            throw InputException.in(file, "you may not read this file");
        }
        if (file.toFile().length() > largestBytes) {
            throw InputException.in(file, "the file is larger than the limit of " + (largestBytes >> 20) + " MiB");
        }
    }

    <T> T read(Function<Stream<Row>, T> reader) {
        try (CsvReader<CsvRecord> csv = CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(separator != ' ' && separator != '\t')
                .build(CsvRecordHandler.of(), file)) {
            return reader.apply(
                    csv.stream().map(this::row).filter(row -> !row.cells().isEmpty()));
        } catch (IOException | UncheckedIOException | CsvParseException e) {
            throw InputException.in(file, "this cannot be read as a table of text: " + e.getMessage());
        }
    }

    InputException fault(Row row, String cause) {
        return InputException.at(file, row.line(), cause);
    }

    /** Under the wrong separator, quotes stand in places where they may not. */
    private static int fitUntilBroken(Stream<Row> rows, ToIntFunction<Row> fit) {
        IntSummaryStatistics fits = new IntSummaryStatistics();
        try {
            rows.limit(OPENING_ROWS).mapToInt(fit).forEachOrdered(fits);
            return (int) fits.getSum();
        } catch (CsvParseException misplacedQuote) {
            return (int) fits.getSum();
        }
    }

    private Row row(CsvRecord record) {
        List<String> cells = new ArrayList<>(record.getFieldCount());
        for (String field : record.getFields()) {
            String cell = PADDING.matcher(field).replaceAll("");
            // Columns that are lined up with spaces have many between them.
            if (separator != ' ' || !cell.isEmpty()) {
                cells.add(cell);
            }
        }
        // In "# time player x y" the mark is not a column.
        if (separator == ' ' && cells.size() > 1 && cells.get(0).equals("#")) {
            cells.remove(0);
            cells.set(0, "#" + cells.get(0));
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return new Row(record.getStartingLineNumber(), cells);
    }
}
