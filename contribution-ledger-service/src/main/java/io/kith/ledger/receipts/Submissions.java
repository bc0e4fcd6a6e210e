package io.kith.ledger.receipts;

import io.grpc.stub.StreamObserver;
import io.kith.ledger.crediting.MalformedReportException;
import io.kith.ledger.crediting.Report;
import io.kith.protocol.rpc.Submitted;
import io.kith.service.grpc.Arguments;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The two ends of a call that submits a report. No thread waits between them. */
final class Submissions {
    private Submissions() {}

    static Report parse(Supplier<Report> report) {
        try {
            return report.get();
        } catch (MalformedReportException malformed) {
            throw Arguments.invalid(String.valueOf(malformed.getMessage()));
        }
    }

    /** Both outcomes go to the caller, so the resulting future has nothing to add. */
    @SuppressWarnings("FutureReturnValueIgnored")
    static void answerAfter(CompletableFuture<Void> committed, StreamObserver<Submitted> answer) {
        committed.whenComplete((nothing, failure) -> {
            if (failure == null) {
                answer.onNext(Submitted.getDefaultInstance());
                answer.onCompleted();
            } else {
                answer.onError(failure);
            }
        });
    }
}
