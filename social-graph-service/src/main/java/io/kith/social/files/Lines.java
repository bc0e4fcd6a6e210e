package io.kith.social.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A file's lines, less the blank ones and the comments. */
final class Lines {
    private static final int LONGEST_LINE = 1 << 16;
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final char UNDECODABLE = '\uFFFD';

    /** A spreadsheet saves an empty row as its separators, and may name them in a line such as "sep=;". */
    private static final Pattern SKIPPED = Pattern.compile("[\\s,;]*+(#.*)?|(\"\"[\\s,;]*+)++|sep=.", Pattern.DOTALL);

    /** In the first column it would pass for a comment, and its friendship would be lost. */
    private static final Pattern FAILED_FORMULA = Pattern.compile("#(N/A|REF!|VALUE!|DIV/0!|NAME\\?|NUM!|NULL!)");

    private final BufferedReader reader;
    private long number;

    Lines(InputStream bytes) {
        reader = new BufferedReader(new BoundedLines(new InputStreamReader(bytes, UTF_8)));
    }

    /** Fewer than {@code count} only at the end of the file. */
    List<Line> next(int count) throws IOException {
        List<Line> lines = new ArrayList<>(count);
        String text;
        while (lines.size() < count && (text = reader.readLine()) != null) {
            number++;
            if (!text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK) {
                text = text.substring(1);
            }
            if (text.contains("#") && FAILED_FORMULA.matcher(text).find()) {
                throw new FriendsFile.MalformedException(number, "holds a spreadsheet's error in place of an id");
            }
            if (SKIPPED.matcher(text).matches()) {
                continue;
            }
            if (text.indexOf(UNDECODABLE) >= 0 || text.indexOf('\0') >= 0) {
                throw new FriendsFile.MalformedException(number, "is not UTF-8 text; save the file as UTF-8");
            }
            lines.add(new Line(number, text));
        }
        return lines;
    }

    /** Keeps {@code readLine} from filling the heap with a file that has no line breaks. */
    private final class BoundedLines extends FilterReader {
        private int sinceBreak;

        BoundedLines(Reader text) {
            super(text);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            for (int i = offset; i < offset + count; i++) {
                sinceBreak = buffer[i] == '\n' || buffer[i] == '\r' ? 0 : sinceBreak + 1;
                if (sinceBreak > LONGEST_LINE) {
                    throw new FriendsFile.MalformedException(
                            number + 1, "is longer than " + LONGEST_LINE + " characters");
                }
            }
            return count;
        }
    }
}
