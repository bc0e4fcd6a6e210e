package io.kith.ledger.crediting;

/** What became of one claim. None is an error to the reporter, who could do nothing but send it again. */
public enum Verdict {
    COUNTED,
    /** The tally had already reached this total. */
    REPEATED,
    /** Counted only as far as the channel's top rate allows. The rest can count later, if it is reported again. */
    CAPPED,
    /** The tally was opened for other players or another channel. */
    RENAMED,
    /** Source, relay and receiver are not three different players. */
    SELF_DEALING
}
