package io.kith.agent.room;

import java.util.Collection;
import java.util.Iterator;

/** Keeps a collection, whose oldest element comes first, to a size. */
final class Bounds {
    private Bounds() {}

    static void trim(Collection<?> oldestFirst, int most) {
        for (Iterator<?> each = oldestFirst.iterator(); oldestFirst.size() > most; each.remove()) {
            each.next();
        }
    }
}
