package io.kith.ledger.crediting;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Additions to pairs and accounts that take effect together. The pairs go first, because what a pair's addition earns
 * depends on how far the other side had already got.
 */
public final class Posting {
    private final Map<Pair, Flow> flows = new LinkedHashMap<>();
    private final Map<String, Balance> balances = new LinkedHashMap<>();

    public void addFlow(Pair pair, Flow flow) {
        if (!flow.equals(Flow.NONE)) {
            flows.merge(pair, flow, Flow::plus);
        }
    }

    public void addPoints(String player, long points) {
        add(player, new Balance(0, 0, 0, points));
    }

    void addGatewayBytes(String player, long bytes) {
        add(player, new Balance(0, 0, bytes, 0));
    }

    /** What is to be added to each pair. */
    public Map<Pair, Flow> flows() {
        return Collections.unmodifiableMap(flows);
    }

    /**
     * Credits the relay and debits the source, by the same amount. Call it once for each of {@link #flows()}.
     *
     * @param total the pair's flow, with this posting's addition in it
     */
    public void settle(Pair pair, Flow total) {
        Flow before = total.minus(flows.getOrDefault(pair, Flow.NONE));
        long earned = total.creditedBytes() - before.creditedBytes();
        add(pair.relay(), new Balance(earned, 0, 0, 0));
        add(pair.source(), new Balance(0, earned, 0, 0));
    }

    /** What is to be added to each account, once every pair is settled. */
    public Map<String, Balance> balances() {
        return Collections.unmodifiableMap(balances);
    }

    private void add(String player, Balance addition) {
        if (!addition.equals(Balance.ZERO)) {
            balances.merge(player, addition, Balance::plus);
        }
    }
}
