package io.kith.ledger.crediting;

import io.kith.protocol.rpc.Acquaintance;
import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.GatewayUsage;
import io.kith.protocol.rpc.Players;
import io.kith.protocol.rpc.Priorities;
import io.kith.protocol.rpc.Receipts;
import io.kith.protocol.rpc.Standings;
import io.kith.protocol.rpc.TokenClaims;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The ledger's calls over maps, for the length of one simulation: it checks no credentials and forgets nothing. One
 * thread owns it. Times are in milliseconds, on the clock by which the tokens are dated.
 */
public final class MemoryLedger {
    private final Tallies tallies = new Tallies(new HashMap<>(), verdict -> {});
    private final Map<Pair, Flow> flows = new HashMap<>();
    private final Map<String, Balance> balances = new LinkedHashMap<>();

    public void submit(TokenClaims caller, Receipts receipts, long nowMillis) {
        count(Report.of(caller, receipts), nowMillis);
    }

    public void reportGatewayUsage(GatewayUsage usage, long nowMillis) {
        count(Report.of(usage), nowMillis);
    }

    /** Applies a posting made elsewhere, such as a backend's contributions or points. */
    public void post(Posting posting) {
        posting.flows().forEach((pair, flow) -> posting.settle(pair, flows.merge(pair, flow, Flow::plus)));
        posting.balances().forEach((player, addition) -> balances.merge(player, addition, Balance::plus));
    }

    public Standings standings(String caller, Acquaintances others) {
        Standings.Builder answer = Standings.newBuilder();
        for (Acquaintance other : others.getPlayersList()) {
            Pair help = new Pair(other.getPlayer(), caller);
            answer.addStandings(balance(other.getPlayer()).standing(flow(help), flow(help.reversed())));
        }
        return answer.build();
    }

    public Priorities priorities(Players players) {
        Priorities.Builder answer = Priorities.newBuilder();
        for (String player : players.getPlayersList()) {
            answer.addPriorities((float) balance(player).priority());
        }
        return answer.build();
    }

    public Balance balance(String player) {
        return balances.getOrDefault(player, Balance.ZERO);
    }

    /** Every account, in the order in which they were opened. */
    public Map<String, Balance> balances() {
        return Collections.unmodifiableMap(balances);
    }

    public Flow flow(Pair pair) {
        return flows.getOrDefault(pair, Flow.NONE);
    }

    private void count(Report report, long nowMillis) {
        Posting posting = new Posting();
        tallies.count(report, nowMillis, posting);
        post(posting);
    }
}
