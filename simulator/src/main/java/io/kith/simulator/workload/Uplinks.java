package io.kith.simulator.workload;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoubleToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How uplinks are spread over a crowd. */
public final class Uplinks {
    private static final int SLOWEST_KBPS = 64;
    private static final int FASTEST_KBPS = 10_000_000;
    private static final Pattern KIND = Pattern.compile("\\s*(\\d{1,9})\\s*(?::\\s*(\\d{1,9}(?:\\.\\d+)?)%?\\s*)?");

    /** Ofcom's UK home broadband panel, 2023. */
    private static final double[] MODERN_QUANTILES = {0, 0.05, 0.25, 0.5, 0.75, 0.95, 1};

    private static final double[] MODERN_KBPS = {1_000, 1_000, 9_300, 18_400, 21_000, 52_000, 52_000};

    public static final Uplinks PAPER = mix("512:20,1000:60,2000:20");
    public static final Uplinks MODERN = new Uplinks(Uplinks::modernKbps);

    private final DoubleToIntFunction kbpsAtQuantile;

    private Uplinks(DoubleToIntFunction kbpsAtQuantile) {
        this.kbpsAtQuantile = kbpsAtQuantile;
    }

    /** Reads {@code paper}, {@code modern}, one rate in kbit/s, or rates with weights: {@code 512:20,1000:80}. */
    public static Uplinks parse(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "paper" -> PAPER;
            case "modern" -> MODERN;
            default -> mix(text);
        };
    }

    public int kbpsAt(double quantile) {
        return kbpsAtQuantile.applyAsInt(quantile);
    }

    private static Uplinks mix(String text) {
        String[] kinds = text.split(",", -1);
        int[] kbps = new int[kinds.length];
        double[] weights = new double[kinds.length];
        for (int i = 0; i < kinds.length; i++) {
            Matcher kind = KIND.matcher(kinds[i]);
            InputException.check(
                    kind.matches() && (kinds.length == 1 || kind.group(2) != null),
                    "'" + text + "' is not an uplink: give kbit/s (1000), a mix (512:20,1000:80), paper or modern");
            kbps[i] = Integer.parseInt(kind.group(1));
            weights[i] = kind.group(2) == null ? 1 : Double.parseDouble(kind.group(2));
            InputException.check(
                    kbps[i] >= SLOWEST_KBPS && kbps[i] <= FASTEST_KBPS,
                    "An uplink is " + SLOWEST_KBPS + " to " + FASTEST_KBPS + " kbit/s, not " + kbps[i]);
        }
        Arrays.parallelPrefix(weights, Double::sum);
        double total = weights[weights.length - 1];
        InputException.check(total > 0, "The uplink mix '" + text + "' gives no rate any weight");
        return new Uplinks(quantile -> kbps[firstAbove(weights, quantile * total)]);
    }

    private static int modernKbps(double quantile) {
        int high = firstAbove(MODERN_QUANTILES, quantile);
        double part = (quantile - MODERN_QUANTILES[high - 1]) / (MODERN_QUANTILES[high] - MODERN_QUANTILES[high - 1]);
        return (int) Math.round(MODERN_KBPS[high - 1] + part * (MODERN_KBPS[high] - MODERN_KBPS[high - 1]));
    }

    private static int firstAbove(double[] rising, double value) {
        int index = 0;
        while (index < rising.length - 1 && rising[index] <= value) {
            index++;
        }
        return index;
    }
}
