package io.kith.protocol.link;

/** Remembers which of the latest sequence numbers have been seen. Anything older counts as seen. */
public final class ReplayWindow {
    private static final int SIZE = 256;

    private final long[] seen = new long[SIZE / Long.SIZE];
    private long highest = -1;

    /** The full number that lies nearest to the highest seen and has these low 32 bits. */
    public long expand(int low) {
        return highest < 0 ? Integer.toUnsignedLong(low) : highest + (low - (int) highest);
    }

    public boolean isFresh(long sequence) {
        return sequence > highest
                || (sequence >= 0 && sequence > highest - SIZE && (seen[word(sequence)] & 1L << sequence) == 0);
    }

    /** Call only for a fresh number, and only once its message has proved authentic. */
    public void mark(long sequence) {
        for (long skipped = Math.max(highest + 1, sequence - SIZE); skipped < sequence; skipped++) {
            seen[word(skipped)] &= ~(1L << skipped);
        }
        seen[word(sequence)] |= 1L << sequence;
        highest = Math.max(highest, sequence);
    }

    /** -1 before the first. */
    public long highest() {
        return highest;
    }

    private static int word(long sequence) {
        return (int) (sequence % SIZE) / Long.SIZE;
    }
}
