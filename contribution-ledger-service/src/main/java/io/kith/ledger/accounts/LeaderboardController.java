package io.kith.ledger.accounts;

import io.kith.service.rest.Page;
import io.kith.service.rest.Paging;
import io.kith.service.rest.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Accounts")
class LeaderboardController {
    /** A place on the board: given bytes, in a form that always fits a long, and the player. */
    private static final Pattern KEY = Pattern.compile("([0-8]?\\d{1,18}) (.+)", Pattern.DOTALL);

    private final AccountRepository accounts;

    LeaderboardController(AccountRepository accounts) {
        this.accounts = accounts;
    }

    @GetMapping("/v1/leaderboard")
    @Operation(summary = "Lenders, by the bytes that they have really relayed, the most first")
    Page<AccountView> leaderboard(Paging paging) {
        List<AccountView> lenders = lendersAfter(paging.afterKey(), paging.rows()).stream()
                .map(account -> AccountView.of(account.player(), account.balance()))
                .toList();
        return paging.page(lenders, lender -> lender.givenBytes() + " " + lender.player());
    }

    private List<Account> lendersAfter(String key, int rows) {
        if (key.isEmpty()) {
            return accounts.findLendersAfter(Long.MAX_VALUE, "", rows);
        }
        Matcher place = KEY.matcher(key);
        if (!place.matches()) {
            throw Problem.badRequest("'after' must be the 'next' of an earlier page of the leaderboard");
        }
        return accounts.findLendersAfter(Long.parseLong(place.group(1)), place.group(2), rows);
    }
}
