package io.kith.simulator.report;

import io.kith.simulator.report.Series.Point;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws series on two axes as inline SVG. Its colours come from the page, so it follows a light or a dark one. */
public final class Chart {
    private static final int PAGE_WIDTH = 960;
    private static final int HEIGHT = 280;
    private static final int LEFT = 50;
    private static final int RIGHT = 22;
    private static final int TOP = 32;
    private static final int BOTTOM = 44;
    private static final int MOST_MARKED_POINTS = 12;
    private static final int MOST_DOTS = 2000;

    private final Axis x;
    private final Axis y;
    private final int width;

    /** {@code abreast} is how many charts share the page's width. */
    public Chart(Axis x, Axis y, int abreast) {
        this.x = x;
        this.y = y;
        this.width = PAGE_WIDTH / abreast;
    }

    public static Html sideBySide(Stream<Html> charts) {
        return Html.of("<div class=\"side\">%s</div>", Html.join(charts));
    }

    public Html lines(List<Series> series) {
        return draw(series, index -> {
            List<Point> points = series.get(index).points();
            return Html.of(
                    "<polyline points=\"%s\"/>%s",
                    Html.join(points.stream().map(point -> Html.of("%.1f,%.1f ", left(point.x()), top(point.y())))),
                    points.size() > MOST_MARKED_POINTS ? Html.NONE : dots(points.stream(), 3.5));
        });
    }

    /** A large cloud is thinned evenly. */
    public Html scatter(Series series) {
        List<Point> points = series.points();
        int stride = 1 + points.size() / MOST_DOTS;
        Stream<Point> shown = IntStream.range(0, points.size())
                .filter(index -> index % stride == 0)
                .mapToObj(points::get);
        return draw(List.of(series), index -> Html.of("<g class=\"cloud\">%s</g>", dots(shown, 2.5)));
    }

    /** In each category, a bar for every series, with its value above it. */
    public Html bars(List<Series> series) {
        double pitch = Math.min(64, 0.76 * (left(1) - left(0)) / series.size());
        return draw(
                series,
                index -> Html.join(series.get(index).points().stream().map(point -> {
                    double middle = left(point.x()) + (index - (series.size() - 1) / 2.0) * pitch;
                    return Html.of(
                            "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" rx=\"2\"/>%s",
                            middle - pitch / 2 + 2,
                            top(point.y()),
                            pitch - 4,
                            top(0) - top(point.y()),
                            Html.of(
                                    "<text class=\"value\" x=\"%.1f\" y=\"%.1f\" text-anchor=\"middle\">%s</text>",
                                    middle, top(point.y()) - 5, y.unit().whole(point.y())));
                })));
    }

    private Html draw(List<Series> series, IntFunction<Html> marks) {
        return Html.of(
                """
                <figure><figcaption>%s</figcaption>\
                <svg viewBox="0 0 %d %d" style="min-width:%dpx" role="img" aria-label="%s, by %s">%s%s</svg></figure>
                """,
                Html.join(series.stream().map(one -> Page.key(one.label()))),
                width,
                HEIGHT,
                width * 2 / 3,
                y.title(),
                x.title(),
                axes(),
                Html.join(IntStream.range(0, series.size())
                        .mapToObj(index -> Html.of(
                                "<g class=\"%s\">%s</g>", series.get(index).label(), marks.apply(index)))));
    }

    private Html axes() {
        Stream<Html> rules = y.ticks().stream()
                .map(tick -> Html.of(
                        "<line x1=\"%d\" x2=\"%d\" y1=\"%3$.1f\" y2=\"%3$.1f\"/>%4$s",
                        LEFT,
                        width - RIGHT,
                        top(tick.value()),
                        text(LEFT - 8, top(tick.value()) + 4, "end", tick.label())));
        Stream<Html> labels =
                x.ticks().stream().map(tick -> text(left(tick.value()), top(0) + 18, "middle", tick.label()));
        return Html.of(
                "%s%s%s%s",
                Html.join(rules),
                Html.join(labels),
                text(0, 12, "start", y.title()),
                text((LEFT + width - RIGHT) / 2.0, HEIGHT - 6, "middle", x.title()));
    }

    private Html dots(Stream<Point> points, double radius) {
        return Html.join(points.map(point ->
                Html.of("<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"/>", left(point.x()), top(point.y()), radius)));
    }

    private static Html text(double left, double top, String anchor, String text) {
        return Html.of("<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>", left, top, anchor, text);
    }

    private double left(double value) {
        return LEFT + x.place(value) * (width - LEFT - RIGHT);
    }

    private double top(double value) {
        return HEIGHT - BOTTOM - y.place(value) * (HEIGHT - TOP - BOTTOM);
    }
}
