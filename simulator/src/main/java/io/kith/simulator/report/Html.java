package io.kith.simulator.report;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Markup. Text gets into it only as a value of {@link #of}, which escapes it. */
public final class Html {
    public static final Html NONE = new Html("");

    private final String markup;

    private Html(String markup) {
        this.markup = markup;
    }

    /** Fills a format string. Numbers and other markup go in as they are. */
    public static Html of(String template, Object... values) {
        Object[] safe = Arrays.stream(values)
                .map(value -> value instanceof Html || value instanceof Number ? value : escape(value.toString()))
                .toArray();
        return new Html(String.format(Locale.ROOT, template, safe));
    }

    public static Html join(Stream<Html> parts) {
        return new Html(parts.map(Html::toString).collect(Collectors.joining()));
    }

    @Override
    public String toString() {
        return markup;
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
