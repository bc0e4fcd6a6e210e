package io.kith.simulator.workload;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Random orders. Dealing from one gives each kind its exact share, where drawing for each player would not. */
final class Shuffle {
    private Shuffle() {}

    /** The numbers below {@code count}, each once. */
    static int[] order(int count, SplittableRandom random) {
        return IntArrays.shuffle(IntStream.range(0, count).toArray(), new Random(random.nextLong()));
    }
}
