package io.kith.protocol.link;

import org.jspecify.annotations.Nullable;

/** Remembers which of the latest sequence numbers have been seen. Anything older counts as seen. */
public final class ReplayWindow {
    private static final int SIZE = 256;

    /** A bit for each number that was skipped and has not come since. Null while the window holds no gap. */
    private long @Nullable [] missing;

    private long latestSkipped;
    private long highest = -1;

    /** The full number that lies nearest to the highest seen and has these low 32 bits. */
    public long expand(int low) {
        return highest < 0 ? Integer.toUnsignedLong(low) : highest + (low - (int) highest);
    }

    public boolean isFresh(long sequence) {
        return sequence > highest
                || (missing != null
                        && sequence >= 0
                        && sequence > highest - SIZE
                        && (missing[word(sequence)] & 1L << sequence) != 0);
    }

    /** Call only for a fresh number, and only once its message has proved authentic. */
    public void mark(long sequence) {
        if (sequence > highest + 1) {
            latestSkipped = sequence - 1;
            missing = missing == null ? new long[SIZE / Long.SIZE] : missing;
            for (long skipped = Math.max(highest + 1, sequence - SIZE); skipped < sequence; skipped++) {
                missing[word(skipped)] |= 1L << skipped;
            }
        }
        if (missing != null) {
            missing[word(sequence)] &= ~(1L << sequence);
            missing = sequence - latestSkipped >= SIZE ? null : missing;
        }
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
