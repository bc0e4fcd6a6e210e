package io.kith.tracker.core;

import io.kith.protocol.rpc.ServiceAddress;

/**
 * What differs between one tracker and another.
 *
 * @param ledger where agents are told to find the ledger
 * @param socialGraph where agents are told to find the social graph
 * @param offers the most relay candidates in one answer: the paper's L
 * @param randomOffers whether candidates are drawn uniformly, as in the paper, and not for capacity and closeness
 */
public record TrackerOptions(ServiceAddress ledger, ServiceAddress socialGraph, int offers, boolean randomOffers) {
    public TrackerOptions(ServiceAddress ledger, ServiceAddress socialGraph) {
        this(ledger, socialGraph, Tuning.OFFERS, false);
    }
}
