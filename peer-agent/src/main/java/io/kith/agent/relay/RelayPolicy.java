package io.kith.agent.relay;

import java.util.List;

/** Divides a relay's spare uplink among the sources that ask for it. */
public interface RelayPolicy {
    /**
     * Sets each loan's grant. It is called after every request, and regularly.
     *
     * @return whether sources may now be told the answers to their latest requests
     */
    boolean allocate(List<Loan> loans, long lendableBytesPerSecond, long now);

    /** Whether a request can take capacity from others at once, so that its answer hangs on the source's standing. */
    default boolean ranksAtOnce() {
        return false;
    }

    /** What other loans hold that would be taken from them if this one's source asked for it. */
    default long yieldableBytesPerSecond(List<Loan> loans, Loan loan) {
        return 0;
    }

    /** What is held by sources that anyone with a record of lending would displace. */
    default long heldByTakersBytesPerSecond(List<Loan> loans) {
        return 0;
    }
}
