package io.kith.tracker.core;

/** One of the equal parts into which a tick is cut, so that reports need not wait for all of it. */
public record TickPart(int index, int count) {
    static final TickPart WHOLE = new TickPart(0, 1);

    boolean isFirst() {
        return index == 0;
    }

    public boolean isLast() {
        return index == count - 1;
    }

    public TickPart next() {
        return new TickPart(index + 1, count);
    }

    /** Its first slot among this many players. */
    int from(int players) {
        return players * index / count;
    }

    /** The slot after its last. */
    int until(int players) {
        return players * (index + 1) / count;
    }
}
