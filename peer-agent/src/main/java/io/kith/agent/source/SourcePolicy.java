package io.kith.agent.source;

import io.kith.agent.mesh.Contact;

/** Decides which leases one stream holds, and which receivers are meant for each. Each stream has its own. */
public interface SourcePolicy {
    /** How many copies of each update the stream should be left on its own uplink before any is lent. */
    int claim(OutboundStream stream);

    /** Called regularly while the stream is active, and soon after anything changes. */
    void plan(OutboundStream stream, Candidates candidates, long now);

    /** Called when a relay answers a request for more copies than the stream held. */
    default void onAnswer(Contact relay, int asked, int granted) {}
}
