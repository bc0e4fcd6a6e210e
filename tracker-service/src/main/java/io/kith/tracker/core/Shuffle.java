package io.kith.tracker.core;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.random.RandomGenerator;

/** The numbers below a bound in random order: Fisher and Yates's shuffle, paying only for those that are drawn. */
final class Shuffle {
    private final Int2IntOpenHashMap swapped = new Int2IntOpenHashMap();
    private final RandomGenerator random;
    private int remaining;

    Shuffle(int bound, RandomGenerator random) {
        this.remaining = bound;
        this.random = random;
    }

    int next() {
        int index = random.nextInt(remaining--);
        int drawn = swapped.getOrDefault(index, index);
        swapped.put(index, swapped.getOrDefault(remaining, remaining));
        return drawn;
    }
}
