package io.kith.simulator.run;

import java.util.random.RandomGenerator;

/** Picks an exact number of winners from entrants who come one at a time, each with the same chance. */
final class Lottery {
    private final RandomGenerator random;
    private int entrants;
    private long prizes;

    Lottery(long prizes, int entrants, RandomGenerator random) {
        this.prizes = prizes;
        this.entrants = entrants;
        this.random = random;
    }

    boolean nextWins() {
        boolean wins = random.nextInt(entrants--) < prizes;
        prizes -= wins ? 1 : 0;
        return wins;
    }
}
