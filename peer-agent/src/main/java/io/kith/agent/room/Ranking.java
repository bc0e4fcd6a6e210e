package io.kith.agent.room;

import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Algorithm 2 of Joshi, Patel and Naik, <i>Implementation of Peer-To-Peer Architecture in MMORPGs</i>, and the size of
 * their panel.
 */
final class Ranking {
    /** Below this, a panel of three would need the accused. */
    static final int FEWEST_FOR_A_PANEL = 4;

    private Ranking() {}

    /** For each member, the sum over attributes of the members whose value is no higher, itself included. */
    static <T> int[] ranks(List<T> members, List<ToDoubleFunction<T>> attributes) {
        int[] ranks = new int[members.size()];
        for (ToDoubleFunction<T> attribute : attributes) {
            double[] values = members.stream().mapToDouble(attribute).toArray();
            for (int i = 0; i < values.length; i++) {
                for (double other : values) {
                    ranks[i] += other <= values[i] ? 1 : 0;
                }
            }
        }
        return ranks;
    }

    static int panelSize(int members, int percent) {
        return members < FEWEST_FOR_A_PANEL ? 0 : Math.min(members - 1, Math.max(3, percent * members / 100));
    }

    static int votesToExpel(int panelSize) {
        return panelSize / 2 + 1;
    }
}
