package records;

import io.grpc.ManagedChannel;
import io.kith.ledger.LedgerApplication;
import io.kith.protocol.rpc.LedgerGrpc;
import io.kith.protocol.rpc.Receipts;
import io.kith.protocol.rpc.Submitted;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import measure.Answer;
import measure.Deployment;

/**
 * Players who take turns to send the ledger their receipts. They stand in a ring. Each has the next two relay its
 * stream to four receivers each, so every call holds two receipts as a source and eight as a receiver, and earns credit.
 */
public final class Reporters {
    private static final int RELAYS = 2;
    private static final int RECEIVERS_OF_A_RELAY = 4;
    private static final int HEARD = RELAYS * RECEIVERS_OF_A_RELAY;
    public static final int RECEIPTS_IN_A_CALL = RELAYS + HEARD;

    /** As many as send 20,000 receipts a second at an agent's pace. */
    private static final int MOST_PLAYERS = 40_000;

    private static final int CONNECTIONS = 8;
    private static final int BYTES_EACH_TURN = 1000;

    private final List<Deployment.Caller> players = new ArrayList<>();
    private final List<ManagedChannel> connections;
    private final AtomicLong calls = new AtomicLong();

    /** The players are drawn from all over the accounts. */
    public Reporters(Deployment deployment, List<String> accounts) {
        List<String> ring = new ArrayList<>(accounts);
        Collections.shuffle(ring, new Random(1));
        int count = Math.min(ring.size(), MOST_PLAYERS);
        for (int player = 0; player < count; player++) {
            int self = player;
            List<String> met = IntStream.rangeClosed(-RECEIPTS_IN_A_CALL, RELAYS)
                    .filter(step -> step != 0)
                    .mapToObj(step -> ring.get(Math.floorMod(self + step, count)))
                    .toList();
            players.add(deployment.caller(ring.get(player), met));
        }
        connections = Stream.generate(() -> deployment.connect(LedgerApplication.SERVICE))
                .limit(CONNECTIONS)
                .toList();
    }

    public long submitted() {
        return calls.get() * RECEIPTS_IN_A_CALL;
    }

    public CompletableFuture<?> submitNext() {
        long call = calls.getAndIncrement();
        Deployment.Caller player = players.get((int) (call % players.size()));
        long total = BYTES_EACH_TURN * (1 + call / players.size());
        // The first ten that it names stand behind it, the farthest first, and the last two are its relays.
        Receipts.Builder receipts = Receipts.newBuilder().setNamed(player.acquaintances());
        for (int source = 0; source < HEARD; source++) {
            receipts.addReceiptsBuilder()
                    .setTally(source)
                    .setSource(source)
                    .setRelay(source + 1 + source / RECEIVERS_OF_A_RELAY)
                    .setBytes(total);
        }
        for (int relay = 0; relay < RELAYS; relay++) {
            receipts.addReceiptsBuilder()
                    .setTally(HEARD + relay)
                    .setRelay(RECEIPTS_IN_A_CALL + relay)
                    .setBytes(RECEIVERS_OF_A_RELAY * total);
        }
        Answer<Submitted> answer = new Answer<>();
        LedgerGrpc.newStub(connections.get((int) (call % CONNECTIONS)))
                .withInterceptors(player.token())
                .submit(receipts.build(), answer);
        return answer;
    }
}
