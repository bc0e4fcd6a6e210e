package io.kith.tracker.overlay;

import io.kith.protocol.rpc.GossipNews;

/** One join of one player, as the overlay sees it. */
public interface Attendee {
    /** How two players could be linked, from the best to the worst. */
    enum Fit {
        DIRECT,
        /** They may not see each other's address, so the gateway would carry everything. */
        TUNNELLED,
        /** One has blocked the other, or may have. */
        FORBIDDEN
    }

    String id();

    int member();

    long joinedAtMillis();

    /** False for one who may only listen. */
    boolean maySpeak();

    /** What it can give to others' events. */
    long spareBytesPerSecond();

    /** The same from either side. */
    Fit fit(Attendee other);

    /** Introduces the two if need be, and keeps them so for several seconds. False if either has no room. */
    boolean meet(Attendee other, long now);

    /** The news in the next message to its agent, which goes out soon. */
    GossipNews.Builder news();
}
