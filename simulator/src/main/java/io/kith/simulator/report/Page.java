package io.kith.simulator.report;

import io.kith.simulator.baselines.Policy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The frame that all pages share. */
public final class Page {
    private Page() {}

    public static String of(String title, Html opening, Stream<Html> sections, Map<String, String> settings) {
        Html rows = Html.join(settings.entrySet().stream()
                .map(setting -> Html.of("<div><dt>%s</dt><dd>%s</dd></div>", setting.getKey(), setting.getValue())));
        return Html.of(
                        """
                        <!doctype html>
                        <html lang="en">
                        <meta charset="utf-8">
                        <meta name="viewport" content="width=device-width, initial-scale=1">
                        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                        <title>%s</title>
                        <style>%s</style>
                        <main><header><p class="brand">Kith simulator</p><h1>%s</h1>%s</header>
                        %s%s</main>
                        </html>
                        """,
                        title,
                        style(),
                        title,
                        opening,
                        Html.join(sections),
                        section(
                                "Settings",
                                "The same options and files give the same page.",
                                Html.of("<dl>%s</dl>", rows)))
                .toString();
    }

    public static Html section(String title, String note, Html body) {
        return Html.of("<section><h2>%s</h2><p class=\"note\">%s</p>%s</section>\n", title, note, body);
    }

    public static Html card(String label, String title, String figure, String note) {
        return Html.of("<div class=\"card %s\">%s<b>%s</b><small>%s</small></div>", label, title, figure, note);
    }

    static Html policyTable(List<Policy> policies, Stream<Html> rows) {
        return table(policies.stream().map(Policy::label).toList(), rows);
    }

    /** A table with a column for each label. */
    public static Html table(List<String> labels, Stream<Html> rows) {
        return Html.of(
                "<div class=\"wide\"><table><tr><td></td>%s</tr>%s</table></div>",
                Html.join(labels.stream().map(label -> Html.of("<th scope=\"col\">%s</th>", key(label)))),
                Html.join(rows));
    }

    public static Html row(String title, String note, Stream<Html> cells) {
        return Html.of(
                "<tr><th scope=\"row\">%s<small>%s</small></th>%s</tr>",
                title, note, Html.join(cells.map(cell -> Html.of("<td>%s</td>", cell))));
    }

    /** A label, beside its colour. */
    public static Html key(String label) {
        return Html.of("<span class=\"key %s\">%s</span>", label, label);
    }

    /** It is escaped like any text, so it does without double quotes and child selectors. */
    private static String style() {
        try (InputStream css = Objects.requireNonNull(Page.class.getResourceAsStream("page.css"))) {
            return new String(css.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
