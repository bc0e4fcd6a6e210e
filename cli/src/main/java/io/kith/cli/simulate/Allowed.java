package io.kith.cli.simulate;

import io.kith.simulator.workload.InputException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Checks an option's value, and otherwise says what the option takes. */
public final class Allowed {
    private Allowed() {}

    public static double within(String option, double value, double least, double most) {
        if (value >= least && value <= most) {
            return value;
        }
        throw new InputException(option + " is " + plain(least) + " to " + plain(most) + ", not " + plain(value));
    }

    public static double share(String option, double value) {
        return within(option, value, 0, 1);
    }

    public static <E extends Enum<E>> E oneOf(String option, String text, E[] choices) {
        List<String> names = Arrays.stream(choices).map(Allowed::name).toList();
        int index = names.indexOf(text.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new InputException(option + " is " + String.join(" or ", names) + ", not '" + text + "'");
        }
        return choices[index];
    }

    /** As it is typed on the command line. */
    static String name(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static String plain(double value) {
        return Math.abs(value) < 1e15
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : String.valueOf(value);
    }
}
