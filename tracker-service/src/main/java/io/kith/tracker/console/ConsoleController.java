package io.kith.tracker.console;

import io.grpc.StatusRuntimeException;
import io.kith.protocol.rpc.AccountTotals;
import io.kith.protocol.rpc.LeadersQuery;
import io.kith.protocol.rpc.LedgerForConsoleGrpc;
import io.kith.protocol.rpc.PlayerQuery;
import io.kith.protocol.rpc.SocialGraphForConsoleGrpc;
import io.kith.service.calls.ServiceChannels;
import io.kith.service.rest.Problem;
import io.kith.tracker.core.WorldCensus;
import io.kith.tracker.loop.Addresses;
import io.kith.tracker.replicas.Inquiry;
import io.kith.tracker.replicas.OwnerCalls;
import io.swagger.v3.oas.annotations.Hidden;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** What the pages need beyond the backend's calls. Ids are in the query, since a browser drops ".." from a path. */
@Hidden
@RestController
@RequestMapping("/v1/console")
class ConsoleController {
    private static final Duration DEADLINE = Duration.ofSeconds(3);

    record Account(
            String player,
            long givenBytes,
            long takenBytes,
            long gatewayBytes,
            long points,
            double scr,
            double priority) {
        static Account of(AccountTotals totals) {
            return new Account(
                    totals.getPlayer(),
                    totals.getGivenBytes(),
                    totals.getTakenBytes(),
                    totals.getGatewayBytes(),
                    totals.getPoints(),
                    totals.getScr(),
                    totals.getPriority());
        }
    }

    record Friend(String player, double closeness, int sharedFriends) {}

    private final OwnerCalls owner;
    private final LedgerForConsoleGrpc.LedgerForConsoleBlockingStub ledger;
    private final SocialGraphForConsoleGrpc.SocialGraphForConsoleBlockingStub socialGraph;

    ConsoleController(OwnerCalls owner, Addresses addresses, ServiceChannels channels) {
        this.owner = owner;
        // Breakers of its own, so that a slow page cannot stop the calls that players depend on.
        ledger = LedgerForConsoleGrpc.newBlockingStub(channels.open("console-ledger", addresses.ledger(), DEADLINE));
        socialGraph = SocialGraphForConsoleGrpc.newBlockingStub(
                channels.open("console-social-graph", addresses.socialGraph(), DEADLINE));
    }

    /** A snapshot's totals, without its players and without having agents report their paths. */
    @GetMapping("/census")
    WorldCensus census(@RequestParam String world) {
        return owner.list(new Inquiry(Problem.requireId("world", world), "", 1, false))
                .orElseThrow(() -> Problem.notFound("There is no world '" + world + "'"))
                .census();
    }

    @GetMapping("/account")
    Account account(@RequestParam String player) {
        return Account.of(ask("ledger", () -> ledger.getAccount(query(player))));
    }

    @GetMapping("/leaderboard")
    List<Account> leaderboard() {
        return ask("ledger", () -> ledger.getLeaders(LeadersQuery.getDefaultInstance())).getAccountsList().stream()
                .map(Account::of)
                .toList();
    }

    @GetMapping("/closest-friends")
    List<Friend> closestFriends(@RequestParam String player) {
        return ask("social graph", () -> socialGraph.getClosestFriends(query(player))).getFriendsList().stream()
                .map(friend -> new Friend(friend.getPlayer(), friend.getCloseness(), friend.getSharedFriends()))
                .toList();
    }

    private static PlayerQuery query(String player) {
        return PlayerQuery.newBuilder()
                .setPlayer(Problem.requireId("player", player))
                .build();
    }

    private static <T> T ask(String service, Supplier<T> call) {
        try {
            return call.get();
        } catch (StatusRuntimeException failure) {
            throw new Problem(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "The " + service + " is not answering ("
                            + failure.getStatus().getCode() + ")");
        }
    }
}
