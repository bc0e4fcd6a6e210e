package measure;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** One figure over several runs. */
public record Spread(double median, double least, double most) {
    /** Odd, so that the median is a run's own figure. */
    public static final int RUNS = 3;

    public static <T> Spread of(List<T> runs, ToDoubleFunction<T> figure) {
        double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
        return new Spread(sorted[sorted.length / 2], sorted[0], sorted[sorted.length - 1]);
    }

    @Override
    public String toString() {
        return rounded(median).toPlainString() + " (" + rounded(least).toPlainString() + " to "
                + rounded(most).toPlainString() + ")";
    }

    static BigDecimal rounded(double figure) {
        return new BigDecimal(figure, new MathContext(4));
    }
}
