package io.kith.simulator.run;

/** What a player does when it is asked to relay. */
public enum Manner {
    LENDER,
    /** Lends nothing, and says so. */
    FREE_RIDER,
    /** Grants leases and forwards nothing. Its own streams and receipts are honest. */
    DROPPER
}
