package io.kith.tracker.core;

import io.kith.protocol.ticket.Notary;
import io.kith.protocol.time.Nanos;
import java.util.ArrayList;
import java.util.List;

/** Sends what one input caused as one message for each agent, once that input has been dealt with. */
final class PostRoom {
    private static final long NANOS_FOR_A_MESSAGE = Nanos.seconds(1) / Tuning.PROMPT_MESSAGES_PER_SECOND;

    /** A tick's messages all leave at once, and that alone is not being busy. */
    private static final long BURST_NANOS = Nanos.millis(100);

    private static final long LONGEST_ARREARS_NANOS = Nanos.seconds(1);

    private final Notary notary;
    private final List<Outbox> due = new ArrayList<>();

    /** When the messages so far would all have left at the prompt rate. */
    private long clearAt;

    PostRoom(Notary notary) {
        this.notary = notary;
    }

    boolean isBusy(long now) {
        return clearAt > now + BURST_NANOS;
    }

    void add(Outbox outbox) {
        due.add(outbox);
    }

    void dispatch(long now) {
        for (Outbox outbox : due) {
            outbox.send(notary, now);
        }
        clearAt = Math.min(Math.max(clearAt, now) + due.size() * NANOS_FOR_A_MESSAGE, now + LONGEST_ARREARS_NANOS);
        due.clear();
    }
}
