package io.kith.ledger.accounts;

import io.kith.ledger.crediting.Balance;
import io.kith.ledger.crediting.Flow;
import io.kith.ledger.crediting.Pair;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Reads totals for many players at once. A player that the ledger has never heard of has zeros. */
@Component
public class Accounts {
    /** What one player has relayed for another, and the other for it. */
    public record Exchange(String other, Flow given, Flow taken) {}

    private final AccountRepository accounts;
    private final PairRepository pairs;

    Accounts(AccountRepository accounts, PairRepository pairs) {
        this.accounts = accounts;
        this.pairs = pairs;
    }

    /** In the order asked. */
    public List<Balance> balances(List<String> players) {
        Map<String, Balance> found = accounts.findAll(players.toArray(String[]::new)).stream()
                .collect(Collectors.toMap(Account::player, Account::balance));
        return players.stream()
                .map(player -> found.getOrDefault(player, Balance.ZERO))
                .toList();
    }

    /** From {@code player}'s side, in the order asked. */
    public List<Exchange> exchanges(String player, List<String> others) {
        Map<Pair, Flow> found = pairs.findBetween(player, others.toArray(String[]::new)).stream()
                .collect(Collectors.toMap(PairTotal::pair, PairTotal::flow));
        return others.stream()
                .map(other -> new Exchange(
                        other,
                        found.getOrDefault(new Pair(player, other), Flow.NONE),
                        found.getOrDefault(new Pair(other, player), Flow.NONE)))
                .toList();
    }
}
