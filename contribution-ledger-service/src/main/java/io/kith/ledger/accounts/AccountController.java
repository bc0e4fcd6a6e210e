package io.kith.ledger.accounts;

import io.kith.service.rest.Page;
import io.kith.service.rest.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/accounts/{player}")
@Tag(name = "Accounts")
class AccountController {
    /** All that the ledger holds under a player's id, with bytes that only one side has reported. */
    record Export(AccountView account, List<ExportedPair> asRelay, List<ExportedPair> asSource) {}

    record ExportedPair(String relay, String source, long receivedBytes, long handedBytes, long creditedBytes) {
        static ExportedPair of(PairTotal total) {
            return new ExportedPair(
                    total.pair().relay(),
                    total.pair().source(),
                    total.flow().receivedBytes(),
                    total.flow().handedBytes(),
                    total.flow().creditedBytes());
        }
    }

    private final Accounts accounts;
    private final PairRepository pairs;
    private final Postings postings;

    AccountController(Accounts accounts, PairRepository pairs, Postings postings) {
        this.accounts = accounts;
        this.pairs = pairs;
        this.postings = postings;
    }

    @GetMapping
    @Operation(summary = "A player's totals; zeros for one with no history")
    AccountView account(@PathVariable String player) {
        return AccountView.of(player, accounts.balances(List.of(player)).get(0));
    }

    @GetMapping("/peers/{peer}")
    @Operation(summary = "What two players have relayed for each other")
    PeerView peer(@PathVariable String player, @PathVariable String peer) {
        return PeerView.of(accounts.exchanges(player, List.of(peer)).get(0));
    }

    @GetMapping("/peers")
    @Operation(summary = "Those that a player has relayed for or been relayed by, in the order of their ids")
    Page<PeerView> peers(@PathVariable String player, Paging paging) {
        List<String> peers = pairs.findPeersAfter(player, paging.afterKey(), paging.rows());
        return paging.page(
                accounts.exchanges(player, peers).stream().map(PeerView::of).toList(), PeerView::peer);
    }

    @GetMapping("/export")
    @Operation(summary = "All of a player's data, as of one moment")
    @Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
    Export export(@PathVariable String player) {
        return new Export(
                account(player),
                pairs.findByRelayOrderBySource(player).stream()
                        .map(ExportedPair::of)
                        .toList(),
                pairs.findBySourceOrderByRelay(player).stream()
                        .map(ExportedPair::of)
                        .toList());
    }

    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Erases a player's data, and leaves other players' totals as they were")
    void erase(@PathVariable String player) {
        postings.erase(player);
    }
}
