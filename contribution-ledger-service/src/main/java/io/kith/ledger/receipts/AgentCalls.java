package io.kith.ledger.receipts;

import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.kith.ledger.accounts.Accounts;
import io.kith.ledger.crediting.Balance;
import io.kith.ledger.crediting.Report;
import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.LedgerGrpc;
import io.kith.protocol.rpc.Receipts;
import io.kith.protocol.rpc.Standings;
import io.kith.protocol.rpc.Submitted;
import io.kith.service.grpc.Caller;
import java.util.List;
import org.springframework.grpc.server.service.GrpcService;

@GrpcService
class AgentCalls extends LedgerGrpc.LedgerImplBase {
    private final Throttle submissions = new Throttle();
    private final Throttle questions = new Throttle();
    private final ReportWriter writer;
    private final Accounts accounts;
    private final ReceiptMetrics metrics;

    AgentCalls(ReportWriter writer, Accounts accounts, ReceiptMetrics metrics) {
        this.writer = writer;
        this.accounts = accounts;
        this.metrics = metrics;
    }

    @Override
    public void submit(Receipts receipts, StreamObserver<Submitted> answer) {
        long arrived = System.nanoTime();
        Caller caller = Caller.current();
        caller.introducedTo(receipts.getNamed());
        Report report = Submissions.parse(() -> Report.of(caller.claims(), receipts));
        charge(submissions, caller, report.size(), "receipts");
        long ageMillis = Integer.toUnsignedLong(receipts.getOldestUnsentMillis());
        Submissions.answerAfter(
                writer.write(report).thenRun(() -> metrics.acknowledged(ageMillis, System.nanoTime() - arrived)),
                answer);
    }

    @Override
    public void getStandings(Acquaintances acquaintances, StreamObserver<Standings> answer) {
        Caller caller = Caller.current();
        List<String> others = caller.introducedTo(acquaintances);
        charge(questions, caller, others.size(), "standings");
        List<Balance> balances = accounts.balances(others);
        List<Accounts.Exchange> exchanges = accounts.exchanges(caller.claims().getPlayer(), others);
        Standings.Builder standings = Standings.newBuilder();
        for (int i = 0; i < others.size(); i++) {
            // What the caller has taken is what the other has given.
            standings.addStandings(balances.get(i)
                    .standing(
                            /* given= */ exchanges.get(i).taken(),
                            /* taken= */ exchanges.get(i).given()));
        }
        answer.onNext(standings.build());
        answer.onCompleted();
    }

    private static void charge(Throttle throttle, Caller caller, int items, String things) {
        if (!throttle.admits(caller.claims().getPlayer(), items, System.nanoTime())) {
            throw Status.RESOURCE_EXHAUSTED
                    .withDescription("A player is allowed " + Throttle.ITEMS_PER_SECOND + " " + things + " a second")
                    .asRuntimeException();
        }
    }
}
