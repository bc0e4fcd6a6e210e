package io.kith.tracker.core;

import io.kith.protocol.ticket.Notary;
import java.util.ArrayList;
import java.util.List;

/** Sends what one input caused as one message for each agent, once that input has been dealt with. */
final class PostRoom {
    private final Notary notary;
    private final List<Outbox> due = new ArrayList<>();

    PostRoom(Notary notary) {
        this.notary = notary;
    }

    void add(Outbox outbox) {
        due.add(outbox);
    }

    void dispatch(long now) {
        for (Outbox outbox : due) {
            outbox.send(notary, now);
        }
        due.clear();
    }
}
