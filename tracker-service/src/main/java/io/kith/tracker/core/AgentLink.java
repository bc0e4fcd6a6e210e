package io.kith.tracker.core;

import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.ToAgent;

/** The tracker's end of one agent's stream. Its methods must not call back into the core. */
public interface AgentLink {
    void send(ToAgent message);

    /** Ends the stream. With {@link Refusal#REFUSAL_UNSPECIFIED} the agent may come back with its token. */
    void end(Refusal refusal, String cause);
}
