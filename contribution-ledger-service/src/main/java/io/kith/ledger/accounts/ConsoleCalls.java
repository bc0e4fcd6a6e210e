package io.kith.ledger.accounts;

import io.grpc.stub.StreamObserver;
import io.kith.ledger.crediting.Balance;
import io.kith.protocol.rpc.AccountTotals;
import io.kith.protocol.rpc.Leaders;
import io.kith.protocol.rpc.LeadersQuery;
import io.kith.protocol.rpc.LedgerForConsoleGrpc;
import io.kith.protocol.rpc.PlayerQuery;
import io.kith.service.grpc.Arguments;
import java.util.List;
import org.springframework.grpc.server.service.GrpcService;

@GrpcService
class ConsoleCalls extends LedgerForConsoleGrpc.LedgerForConsoleImplBase {
    private static final int LEADERS = 100;

    private final Accounts accounts;
    private final AccountRepository repository;

    ConsoleCalls(Accounts accounts, AccountRepository repository) {
        this.accounts = accounts;
        this.repository = repository;
    }

    @Override
    public void getAccount(PlayerQuery query, StreamObserver<AccountTotals> answer) {
        String player = Arguments.requireId("player", query.getPlayer());
        answer.onNext(totals(player, accounts.balances(List.of(player)).get(0)));
        answer.onCompleted();
    }

    @Override
    public void getLeaders(LeadersQuery query, StreamObserver<Leaders> answer) {
        Leaders.Builder leaders = Leaders.newBuilder();
        for (Account lender : repository.findLendersAfter(Long.MAX_VALUE, "", LEADERS)) {
            leaders.addAccounts(totals(lender.player(), lender.balance()));
        }
        answer.onNext(leaders.build());
        answer.onCompleted();
    }

    private static AccountTotals totals(String player, Balance balance) {
        return AccountTotals.newBuilder()
                .setPlayer(player)
                .setGivenBytes(balance.givenBytes())
                .setTakenBytes(balance.takenBytes())
                .setGatewayBytes(balance.gatewayBytes())
                .setPoints(balance.points())
                .setScr(balance.scr())
                .setPriority(balance.priority())
                .build();
    }
}
