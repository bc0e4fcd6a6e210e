package measure;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Times a stretch of a benchmark, and tells how busy processes were during it. */
public final class Stopwatch {
    private final Map<Usage, Double> cpuBefore = new HashMap<>();
    private final long startedAt;

    public Stopwatch(Usage... watched) {
        for (Usage usage : watched) {
            cpuBefore.put(usage, usage.cpuSeconds());
        }
        startedAt = System.nanoTime();
    }

    public double seconds() {
        return (System.nanoTime() - startedAt) / 1e9;
    }

    /** In cores. */
    public double busy(Usage usage) {
        return (usage.cpuSeconds() - Objects.requireNonNull(cpuBefore.get(usage))) / seconds();
    }
}
