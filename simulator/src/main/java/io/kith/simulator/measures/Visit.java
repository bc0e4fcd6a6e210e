package io.kith.simulator.measures;

import io.kith.protocol.time.Nanos;

/** One receiver as one source's stream concerns it: since when it is in range, what it is owed and what it got. */
final class Visit {
    /** More than a stream may publish before a copy is overdue. */
    static final int WINDOW = 256;

    private final int receiver;

    /** A bit for each recent update that is owed and has not arrived, by its sequence number. */
    private final long[] awaited = new long[WINDOW / Long.SIZE];

    private long enteredAt = Nanos.NEVER;
    private long seenAt = Nanos.LONG_AGO;
    private boolean leaving;
    private long firstUpdateAt = Nanos.NEVER;
    private long flowingSince = Nanos.NEVER;
    private long lastUpdateAt = Nanos.LONG_AGO;

    Visit(int receiver) {
        this.receiver = receiver;
    }

    int receiver() {
        return receiver;
    }

    boolean isOpen() {
        return enteredAt != Nanos.NEVER;
    }

    void enter(long at) {
        enteredAt = at;
        firstUpdateAt = at - lastUpdateAt <= Recorder.DEADLINE_NANOS ? Math.max(at, flowingSince) : Nanos.NEVER;
    }

    void seen(long now, boolean leaving) {
        seenAt = now;
        this.leaving = leaving;
    }

    /** Whether it ends before the next look. */
    boolean isLeaving() {
        return leaving && isOpen();
    }

    long seenAt() {
        return seenAt;
    }

    void leave() {
        enteredAt = Nanos.NEVER;
    }

    boolean isOwed(long now) {
        return isOpen() && now - enteredAt >= Recorder.GRACE_NANOS;
    }

    /** How long it has been owed updates and got none. The silence before {@code spurtAt} is no gap. */
    long gapNanos(long now, long spurtAt) {
        return isOwed(now) ? now - Math.max(Math.max(lastUpdateAt, spurtAt), enteredAt + Recorder.GRACE_NANOS) : 0;
    }

    /** {@link Nanos#NEVER} if no update has come. */
    long firstUpdateNanos() {
        return firstUpdateAt == Nanos.NEVER ? Nanos.NEVER : firstUpdateAt - enteredAt;
    }

    void await(int sequence, boolean owed) {
        int word = word(sequence);
        awaited[word] = owed ? awaited[word] | bit(sequence) : awaited[word] & ~bit(sequence);
    }

    /** Whether the update was still awaited. It no longer is. */
    boolean settle(int sequence) {
        boolean wasAwaited = (awaited[word(sequence)] & bit(sequence)) != 0;
        await(sequence, false);
        return wasAwaited;
    }

    void updated(long now) {
        if (now - lastUpdateAt > Recorder.DEADLINE_NANOS) {
            flowingSince = now;
        }
        lastUpdateAt = now;
        firstUpdateAt = Math.min(firstUpdateAt, now);
    }

    /** Out of range, and for so long that nothing here can matter again. */
    boolean isStale(long now) {
        return !isOpen() && now - Math.max(seenAt, lastUpdateAt) > 2 * Recorder.DEADLINE_NANOS;
    }

    private static int word(int sequence) {
        return (sequence & (WINDOW - 1)) / Long.SIZE;
    }

    private static long bit(int sequence) {
        return 1L << (sequence & (Long.SIZE - 1));
    }
}
