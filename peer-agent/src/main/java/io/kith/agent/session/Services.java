package io.kith.agent.session;

import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.Closenesses;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Receipts;
import io.kith.protocol.rpc.Standings;
import io.kith.protocol.rpc.Submitted;
import org.jspecify.annotations.Nullable;

/** The calls that a session makes. None blocks, and replies come on the session's own thread. */
public interface Services {
    /** Takes the answer to a call, or null if it failed. */
    interface Reply<T> {
        void accept(@Nullable T answer);
    }

    /** Sends on the tracker's stream. */
    void report(FromAgent message);

    void submit(Receipts receipts, Reply<Submitted> reply);

    void standings(Acquaintances players, Reply<Standings> reply);

    void closeness(Acquaintances players, Reply<Closenesses> reply);
}
