package io.kith.simulator.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.Locale;

/** How a quantity is written. */
public enum Unit {
    NUMBER("", "", 1),
    PERCENT("", "%", 100),
    MILLISECONDS("", " ms", 1),
    DOLLARS("$", "", 1),
    TIMES("", "x", 1);

    private final String prefix;
    private final String suffix;
    private final double scale;

    Unit(String prefix, String suffix, double scale) {
        this.prefix = prefix;
        this.suffix = suffix;
        this.scale = scale;
    }

    /** To two decimals, or one for a time, so that a column lines up. */
    public String exact(double value) {
        if (!Double.isFinite(value)) {
            return this == MILLISECONDS && value > 0 ? "never" : "-";
        }
        return prefix + String.format(Locale.ROOT, this == MILLISECONDS ? "%,.1f" : "%,.2f", value * scale) + suffix;
    }

    public String whole(double value) {
        return prefix + Math.round(value * scale) + suffix;
    }

    /** With no more digits than it needs, for an axis. */
    public String brief(double value) {
        NumberFormat digits = NumberFormat.getInstance(Locale.ROOT);
        digits.setMaximumFractionDigits(9);
        return prefix + digits.format(BigDecimal.valueOf(value * scale).round(new MathContext(4))) + suffix;
    }
}
