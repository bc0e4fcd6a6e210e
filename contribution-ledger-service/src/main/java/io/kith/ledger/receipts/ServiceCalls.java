package io.kith.ledger.receipts;

import io.grpc.stub.StreamObserver;
import io.kith.ledger.accounts.Accounts;
import io.kith.ledger.crediting.Balance;
import io.kith.ledger.crediting.Report;
import io.kith.protocol.rpc.GatewayUsage;
import io.kith.protocol.rpc.LedgerForServicesGrpc;
import io.kith.protocol.rpc.Players;
import io.kith.protocol.rpc.Priorities;
import io.kith.protocol.rpc.Submitted;
import io.kith.service.grpc.Arguments;
import org.springframework.grpc.server.service.GrpcService;

@GrpcService
class ServiceCalls extends LedgerForServicesGrpc.LedgerForServicesImplBase {
    private static final int MOST_PLAYERS = 4096;

    private final ReportWriter writer;
    private final Accounts accounts;

    ServiceCalls(ReportWriter writer, Accounts accounts) {
        this.writer = writer;
        this.accounts = accounts;
    }

    @Override
    public void reportGatewayUsage(GatewayUsage usage, StreamObserver<Submitted> answer) {
        Submissions.answerAfter(writer.write(Submissions.parse(() -> Report.of(usage))), answer);
    }

    @Override
    public void getPriorities(Players players, StreamObserver<Priorities> answer) {
        Arguments.requireAtMost(MOST_PLAYERS, players.getPlayersCount(), "players");
        players.getPlayersList().forEach(player -> Arguments.requireId("players", player));
        Priorities.Builder priorities = Priorities.newBuilder();
        for (Balance balance : accounts.balances(players.getPlayersList())) {
            priorities.addPriorities((float) balance.priority());
        }
        answer.onNext(priorities.build());
        answer.onCompleted();
    }
}
