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

/** The frame that both pages share. */
final class Page {
    private Page() {}

    static String of(String title, Html opening, Stream<Html> sections, Map<String, String> settings) {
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

    static Html section(String title, String note, Html body) {
        return Html.of("<section><h2>%s</h2><p class=\"note\">%s</p>%s</section>\n", title, note, body);
    }

    static Html card(Policy policy, String title, String figure, String note) {
        return Html.of(
                "<div class=\"card %s\">%s<b>%s</b><small>%s</small></div>", policy.label(), title, figure, note);
    }

    /** A table with a column for each policy. */
    static Html table(List<Policy> policies, Stream<Html> rows) {
        return Html.of(
                "<div class=\"wide\"><table><tr><td></td>%s</tr>%s</table></div>",
                Html.join(policies.stream().map(policy -> Html.of("<th scope=\"col\">%s</th>", key(policy)))),
                Html.join(rows));
    }

    static Html row(String title, String note, Stream<Html> cells) {
        return Html.of(
                "<tr><th scope=\"row\">%s<small>%s</small></th>%s</tr>",
                title, note, Html.join(cells.map(cell -> Html.of("<td>%s</td>", cell))));
    }

    /** A policy's name, beside its colour. */
    static Html key(Policy policy) {
        return Html.of("<span class=\"key %s\">%s</span>", policy.label(), policy.label());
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
