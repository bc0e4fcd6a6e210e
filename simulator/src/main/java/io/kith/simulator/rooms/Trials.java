package io.kith.simulator.rooms;

import java.util.function.IntConsumer;
import java.util.stream.LongStream;

/** Plays one room for each of a range of seeds. */
public final class Trials {
    private Trials() {}

    /** Uses every core, and tells {@code progress} how many have been played, from one thread at a time. */
    public static Findings play(long firstSeed, int seeds, IntConsumer progress) {
        int[] played = {0};
        Findings all = new Findings();
        LongStream.range(firstSeed, firstSeed + seeds)
                .parallel()
                .mapToObj(seed -> {
                    Findings findings = new Trial(seed).play();
                    synchronized (played) {
                        progress.accept(++played[0]);
                    }
                    return findings;
                })
                .toList()
                .forEach(all::addAll);
        return all;
    }
}
