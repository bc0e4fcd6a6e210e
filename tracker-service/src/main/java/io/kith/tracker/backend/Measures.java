package io.kith.tracker.backend;

import io.kith.service.rest.Problem;
import io.kith.tracker.core.Tuning;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Checks the numbers that a backend gives in a game's own units. */
final class Measures {
    private Measures() {}

    /** A radius, or the distance of one second's travel. */
    static double length(String field, @Nullable Double given) {
        return between(field, given, Tuning.SMALLEST_RADIUS, Tuning.LARGEST_RADIUS);
    }

    static double coordinate(String field, @Nullable Double given) {
        return between(field, given, -Tuning.LARGEST_COORDINATE, Tuning.LARGEST_COORDINATE);
    }

    static double between(String field, @Nullable Number given, double least, double most) {
        double value = Problem.require(field, given).doubleValue();
        if (!(value >= least && value <= most)) {
            throw Problem.badRequest("'" + field + "' must be from " + plain(least) + " to " + plain(most));
        }
        return value;
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
