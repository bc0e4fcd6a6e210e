package io.kith.social.closeness;

import io.kith.protocol.reciprocity.Reciprocity;

/** The sizes of two friend lists and of their intersection. */
record Overlap(int shared, int friendsOfOne, int friendsOfOther) {
    static final Overlap NONE = new Overlap(0, 0, 0);

    /** Both lists are ascending. */
    static Overlap of(int[] one, int[] other) {
        int shared = 0;
        int i = 0;
        int j = 0;
        while (i < one.length && j < other.length) {
            int order = Integer.compare(one[i], other[j]);
            shared += order == 0 ? 1 : 0;
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
        }
        return new Overlap(shared, one.length, other.length);
    }

    double closeness() {
        return Reciprocity.closeness(shared, friendsOfOne, friendsOfOther);
    }

    double closenessShown() {
        return Reciprocity.closenessShown(shared, friendsOfOne, friendsOfOther);
    }
}
