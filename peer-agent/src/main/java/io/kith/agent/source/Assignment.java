package io.kith.agent.source;

/** Decides which receivers a relay is given: those of the lowest cost. */
public interface Assignment {
    /**
     * The delay from the source through the relay, from measured round trips and network coordinates. Far receivers
     * keep the direct copies, and near ones, who can afford it, take the detour.
     */
    Assignment WHOLE_PATH = (relay, recipient) -> relay.roundTripMillis() + relay.roundTripMillis(recipient);

    /** In milliseconds of round trip, or less where the method does not compare relays. */
    double cost(Candidate relay, Recipient recipient);
}
