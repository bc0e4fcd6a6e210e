package io.kith.social.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * A list of friendships in UTF-8, two ids on a line. The first lines settle the separator and whether there is a
 * heading; the rest are streamed, so memory does not grow with the file.
 */
public final class FriendsFile {
    private static final int SAMPLE_LINES = 200;

    /** A file that cannot be read as friendships. The message names the line and the cause. */
    public static final class MalformedException extends IOException {
        private static final long serialVersionUID = 1;

        MalformedException(long line, String fault) {
            super("Line " + line + " " + fault);
        }
    }

    private FriendsFile() {}

    /** As {@link #read(InputStream, BiConsumer)}. */
    public static void read(Path file, BiConsumer<String, String> friendships) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            read(bytes, friendships);
        }
    }

    /**
     * Gives each friendship in the file's order, repeats included. Some may have been given by the time that a
     * {@link MalformedException} is thrown.
     */
    public static void read(InputStream bytes, BiConsumer<String, String> friendships) throws IOException {
        Lines lines = new Lines(bytes);
        List<Line> sample = lines.next(SAMPLE_LINES);
        Separator separator = Separator.of(sample);
        List<Row> rows = sample.stream().map(separator::split).toList();
        Heading heading = Heading.of(rows);
        rows = rows.subList(heading.lines(), rows.size());
        do {
            for (Row row : rows) {
                // Files that were joined end to end repeat their header.
                if (!row.fields().equals(heading.header())) {
                    row.requireFriendship();
                    friendships.accept(row.fields().get(0), row.fields().get(1));
                }
            }
            rows = lines.next(SAMPLE_LINES).stream().map(separator::split).toList();
        } while (!rows.isEmpty());
    }
}
