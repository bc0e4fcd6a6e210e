package io.kith.simulator.report;

import io.kith.simulator.run.Manner;
import java.util.List;

/**
 * What the ledger credited to the players of one manner.
 *
 * @param grants the requests to which they granted anything, which shows that they had the chance to earn
 * @param earnedBytes the game's bytes that the ledger holds them to have relayed
 */
public record Earnings(int players, long grants, long earnedBytes) {
    public static Earnings of(Run run, Manner manner) {
        List<Long> earned = run.workload().playing().stream()
                .filter(player -> run.manner(player) == manner)
                .map(player -> run.balance(player).givenBytes())
                .toList();
        long grants = run.outcome().requests().stream()
                .filter(request -> request.granted() > 0
                        && run.outcome().players().get(request.relay()).manner() == manner)
                .count();
        return new Earnings(
                earned.size(),
                grants,
                earned.stream().mapToLong(Long::longValue).sum());
    }
}
