package io.kith.tracker;

import io.grpc.BindableService;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.AccountTotals;
import io.kith.protocol.rpc.CloseFriends;
import io.kith.protocol.rpc.Leaders;
import io.kith.protocol.rpc.LeadersQuery;
import io.kith.protocol.rpc.LedgerForConsoleGrpc;
import io.kith.protocol.rpc.PlayerQuery;
import io.kith.protocol.rpc.SocialGraphForConsoleGrpc;
import java.util.List;
import java.util.Map;

/** What the ledger and the social graph tell the console. Either can be down. */
final class FakeRecords {
    volatile List<AccountTotals> accounts = List.of();
    volatile Map<String, CloseFriends> friends = Map.of();
    volatile boolean ledgerDown;
    volatile boolean socialGraphDown;

    BindableService ledger() {
        return new LedgerForConsoleGrpc.LedgerForConsoleImplBase() {
            @Override
            public void getAccount(PlayerQuery query, StreamObserver<AccountTotals> caller) {
                AccountTotals account = accounts.stream()
                        .filter(totals -> totals.getPlayer().equals(query.getPlayer()))
                        .findFirst()
                        .orElse(AccountTotals.getDefaultInstance());
                answer(ledgerDown, account, caller);
            }

            @Override
            public void getLeaders(LeadersQuery query, StreamObserver<Leaders> caller) {
                answer(ledgerDown, Leaders.newBuilder().addAllAccounts(accounts).build(), caller);
            }
        };
    }

    BindableService socialGraph() {
        return new SocialGraphForConsoleGrpc.SocialGraphForConsoleImplBase() {
            @Override
            public void getClosestFriends(PlayerQuery query, StreamObserver<CloseFriends> caller) {
                answer(
                        socialGraphDown,
                        friends.getOrDefault(query.getPlayer(), CloseFriends.getDefaultInstance()),
                        caller);
            }
        };
    }

    private static <T> void answer(boolean down, T value, StreamObserver<T> caller) {
        if (down) {
            caller.onError(Status.UNAVAILABLE.asException());
        } else {
            caller.onNext(value);
            caller.onCompleted();
        }
    }
}
